// An offline file as a SCORM 1.2 package: a ZIP of that page and a manifest.

import { element } from "../app/dom.js";
import { hashOf } from "../app/lecture.js";
import { zip } from "./zip.js";

/** A site keeps its students' data by the item's identifier, so that never changes. @param {string} title */
function manifest(title) {
  // XML has no control characters, and no &nbsp;.
  const plain = title
    .toWellFormed()
    .replace(/[\p{Cc}\s\ufffe\uffff]+/gu, " ")
    .trim();
  const heading = `<title>${element("", plain || "Forest Lab").innerHTML}</title>`;
  return `<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="forest-lab-${hashOf(title)}" version="1"
  xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2" xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="course">
    <organization identifier="course">
      ${heading}
      <item identifier="homework" identifierref="page">${heading}</item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="index.html">
      <file href="index.html"/>
    </resource>
  </resources>
</manifest>
`;
}

/** @type {(title: string, page: Blob) => Promise<Blob>} */
export const scormPackage = (title, page) => zip({ "imsmanifest.xml": manifest(title), "index.html": page });
