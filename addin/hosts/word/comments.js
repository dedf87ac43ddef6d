// Roles as Word comments (WordApi 1.4).

import { locate, outcomeOf, sameText } from "./matching.js";
import { isGone, loadParagraphs, supports, textsOf } from "./office.js";

/** @import {NewComment} from "../host.js" */

const OWN = /^(.+) \[章法(\??)\]$/;

/** An old copy of office.js refuses the call at once, whatever Word reports. Nothing is sent. */
export function hasCommentApi() {
  try {
    return supports("1.4") && Boolean(new Word.RequestContext().document.body.getComments());
  } catch {
    return false;
  }
}

/**
 * One comment in each sync: undoing several from one sync hangs Word.
 * @param {NewComment[]} comments
 * @param {string[]} seen
 * @param {(done: number) => void} [onProgress]
 */
export const insertComments = (comments, seen, onProgress) =>
  Word.run(async (context) => {
    const paragraphs = await loadParagraphs(context);
    const written = [];
    for (const [index, target] of locate(comments, seen, textsOf(paragraphs)).entries()) {
      if (await unlessGone(insertComment(paragraphs[target.now], target))) written.push(target);
      onProgress?.(index + 1);
    }
    return outcomeOf(comments, written);
  });

/**
 * Takes the place of our earlier comment there, except that a guess leaves a person's choice.
 * @param {Word.Paragraph} paragraph
 * @param {NewComment} target
 */
async function insertComment(paragraph, { text, comment }) {
  paragraph.load("text");
  const earlier = paragraph.getComments().load("items/content");
  const inserted = paragraph.getRange("Content").insertComment(comment);
  await paragraph.context.sync();
  const unchanged = sameText(paragraph.text, text);
  const replaced = earlier.items.filter(
    ({ content }) => OWN.test(content.trim()) && (isGuess(content) || !isGuess(comment)),
  );
  await deleteUnanswered(unchanged ? replaced : [inserted]);
  return unchanged;
}

/** @param {string} content */
const isGuess = (content) => OWN.exec(content.trim())?.[2] === "?";

/** @param {string[]} [roleNames]  If given, a marked comment is ours only if it names one of these. */
export const removeOwnComments = (roleNames) =>
  Word.run(async (context) => {
    const comments = context.document.body.getComments().load("items/content");
    await context.sync();
    const own = comments.items.filter(({ content }) => {
      const name = OWN.exec(content.trim())?.[1];
      return name !== undefined && (roleNames?.includes(name) ?? true);
    });
    return deleteUnanswered(own);
  });

/**
 * Deleting a comment deletes its replies, which are someone else's words.
 * @param {Word.Comment[]} comments
 */
async function deleteUnanswered(comments) {
  /** @param {Word.Comment} comment */
  const deleteOne = async (comment) => {
    const replies = comment.replies.load("items/content");
    await comment.context.sync();
    if (replies.items.length) return false;
    comment.delete();
    await comment.context.sync();
    return true;
  };
  let deleted = 0;
  for (const comment of comments) {
    if (await unlessGone(deleteOne(comment))) deleted++;
  }
  return deleted;
}

/** @param {Promise<boolean>} write */
const unlessGone = (write) => write.catch((error) => (isGone(error) ? false : Promise.reject(error)));
