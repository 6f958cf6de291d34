// The viewer's parts, before any forest is drawn in them.

export const MARKUP = `
<div class="viewer">
  <div class="panels">
    <section class="forest">
      <div class="title"></div>
      <div class="plot">
        <div class="area" tabindex="0" role="application" aria-roledescription="map"></div>
      </div>
      <div class="readout"></div>
    </section>
    <section class="tree">
      <div class="title">
        <span class="name"></span>
        <span class="bag"></span>
      </div>
      <div class="plot"><div class="area" role="img"></div></div>
      <div class="readout"></div>
    </section>
    <section class="members">
      <div class="title">
        <span class="name"></span>
        <span class="pager">
          <button type="button" class="earlier" aria-label="Earlier trees">‹</button>
          <button type="button" class="later" aria-label="Later trees">›</button>
        </span>
      </div>
      <div class="thumbnails" role="listbox" aria-label="The tree to show large"></div>
    </section>
    <div class="footer">
      <div class="legend"></div>
      <div class="editor">
        <fieldset>
          <legend>Click a point to remove it, or the map to add</legend>
          <span class="choices"></span>
        </fieldset>
        <span class="tools">
          <span class="used" aria-live="polite"></span>
          <button type="button" class="undo">Undo</button>
          <button type="button" class="clear">Clear</button>
        </span>
      </div>
    </div>
  </div>
</div>
`;
