// OOXML to insert, and the temporary paragraphs that keep it from joining the user's.

const OOXML = "http://schemas.openxmlformats.org";
const W = `xmlns:w="${OOXML}/wordprocessingml/2006/main"`;
const WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml";

/** @type {(name: string, type: string, xml: string) => string} */
const part = (name, type, xml) =>
  `<pkg:part pkg:name="${name}" pkg:contentType="${type}"><pkg:xmlData>${xml}</pkg:xmlData></pkg:part>`;

/** @type {(name: string, kind: string, target: string) => string} */
const link = (name, kind, target) =>
  part(
    name,
    "application/vnd.openxmlformats-package.relationships+xml",
    `<Relationships xmlns="${OOXML}/package/2006/relationships"><Relationship Id="rId1" ` +
      `Type="${OOXML}/officeDocument/2006/relationships/${kind}" Target="${target}"/></Relationships>`,
  );

/** @type {(body: string, styles?: string) => string} */
export const flatOpc = (body, styles = "") =>
  [
    '<pkg:package xmlns:pkg="http://schemas.microsoft.com/office/2006/xmlPackage">',
    link("/_rels/.rels", "officeDocument", "word/document.xml"),
    link("/word/_rels/document.xml.rels", "styles", "styles.xml"),
    part(
      "/word/document.xml",
      `${WORD_TYPE}.document.main+xml`,
      `<w:document ${W}><w:body>${body}<w:p/></w:body></w:document>`,
    ),
    part("/word/styles.xml", `${WORD_TYPE}.styles+xml`, `<w:styles ${W}>${styles}</w:styles>`),
    "</pkg:package>",
  ].join("");

/** @param {string} text */
const escaped = (text) => text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** @type {(text: string, properties?: string) => string} */
export const paragraph = (text, properties = "") =>
  `<w:p><w:pPr>${properties}</w:pPr><w:r><w:t>${escaped(text).replace("\v", "</w:t><w:br/><w:t>")}</w:t></w:r></w:p>`;

export const newFence = () => `zhangfa-${crypto.getRandomValues(new Uint32Array(2)).join("")}`;

/**
 * The fences and all between them.
 * @param {Word.Paragraph[]} paragraphs
 * @param {string} fence
 */
export function fencedIn(paragraphs, fence) {
  const fenced = paragraphs.map(({ text }) => text.includes(fence));
  return paragraphs.slice(fenced.indexOf(true), fenced.lastIndexOf(true) + 1);
}
