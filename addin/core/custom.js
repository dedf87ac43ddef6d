// Roles of a user's own. A document may bring some that this server has not added.

const CUSTOM_ID = /^custom:(?=.{1,30}$)([\p{L}\p{N}_]+(?:[ -][\p{L}\p{N}_]+)*)$/u;

/**
 * The name in a well-formed `custom:NAME`, by the server's rule, or else null.
 * @param {unknown} id
 */
export function customName(id) {
  return (typeof id === "string" && CUSTOM_ID.exec(id)?.[1]) || null;
}
