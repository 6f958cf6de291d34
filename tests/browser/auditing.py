"""What WCAG asks of a page and of its focus, as far as a program can tell."""

from tests.conftest import needs
from tests.driving import ROOT, wait_until_idle

AXE = ROOT / "node_modules/axe-core/axe.min.js"

# axe-core does not look into a chart, whose words are a part of one image.
FAINT_LABELS = """() => {
    const linear = (level) => (level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4);
    const luminance = (colour) => colour.match(/[\\d.]+/g).slice(0, 3)
        .reduce((sum, level, i) => sum + linear(level / 255) * [0.2126, 0.7152, 0.0722][i], 0.05);
    const page = document.querySelector(".stApp") ?? document.documentElement;
    const paper = luminance(getComputedStyle(page).backgroundColor);
    return [...document.querySelectorAll(".chart .plot text")].filter((text) => {
        const { fill } = getComputedStyle(text), ink = luminance(fill);
        const isOnADisc = fill === "rgb(255, 255, 255)";
        return text.textContent && !isOnADisc && Math.max(ink / paper, paper / ink) < 4.5;
    }).map((text) => `faint: ${text.textContent}`);
}"""

TOO_WIDE = """() => {
    for (const fold of document.querySelectorAll(".asides details")) fold.open = true;
    for (const line of document.querySelectorAll(".derivation li")) line.hidden = false;
    const isCut = (part) => part.getBoundingClientRect().right > innerWidth
        || (part.matches("pre") && part.scrollWidth > part.clientWidth + 1);
    return [...document.querySelectorAll(".lab :is(math, pre, p, li, a, button, input, select, table)")]
        .filter((part) => part.checkVisibility() && !part.closest(".table, .preview, .in-words"))
        .filter(isCut)
        .map((part) => `too wide: ${part.localName} ${part.textContent.slice(0, 40)}`);
}"""

FOCUS = """(wanted) => {
    let node = document.activeElement;
    while (node.shadowRoot?.activeElement) node = node.shadowRoot.activeElement;
    const name = `${node.localName}.${node.className} ${node.ariaLabel ?? node.textContent.slice(0, 30)}`;
    if (!node.matches(".skip") && !document.activeElement.closest(".lab")) return { name: "outside" };
    const drawn = node.matches(".choices input") ? node.parentElement : node;
    const { outlineStyle, outlineColor, boxShadow } = getComputedStyle(drawn);
    const isMarked = (outlineStyle !== "none" && outlineColor !== "rgba(0, 0, 0, 0)") || boxShadow !== "none";
    const { left, right, top, bottom } = node.getClientRects()[0];
    const middle = [(left + right) / 2, (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2];
    const over = node.getRootNode().elementFromPoint(...middle);
    const isClear = (node.closest(".charted, .frame:has(> .leads)") ?? node).contains(over);
    const fault = !isMarked ? "unmarked" : isClear ? "" : `under ${over?.className}`;
    return { name, fault, isWanted: node.matches(wanted[0]) && name.includes(wanted[1]) };
}"""


def violations(page, within="html"):
    """Of all axe-core's rules for WCAG 2.2 AA and for good practice."""
    needs("axe-core, which `npm install` brings,", AXE.exists())
    wait_until_idle(page)
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8"))
    options = {"resultTypes": ["violations"], "rules": {"target-size": {"enabled": True}}}
    found = page.evaluate("given => axe.run(...given)", [within, options])["violations"]
    named = [
        f"{rule['id']}: {node['html'][:150]} {node['failureSummary']}"
        for rule in found
        for node in rule["nodes"]
    ]
    return named + page.evaluate(FAINT_LABELS)


def tab_to(page, selector, name="", key="Tab"):
    """Press Tab until the focus is there. All the way it must show, be uncovered, and move."""
    passed = []
    while not (focus := page.evaluate(FOCUS, [selector, name])).get("isWanted"):
        assert not focus.get("fault"), focus
        passed.append(focus["name"])
        assert len(passed) < 150, f"The focus never came to {selector} {name}: {passed[-20:]}"
        page.keyboard.press(key)
    assert not focus["fault"], focus


def use(page, selector, name="", *keys):
    tab_to(page, selector, name)
    for key in keys or ["Enter"]:
        page.keyboard.press(key)
    wait_until_idle(page)


def hearing(page):
    """Returns a function that gives all that a screen reader has been told since."""
    page.evaluate(
        """() => {
            window.heard = [];
            const regionOf = ({ target }) => (target.closest ? target : target.parentElement)
                ?.closest("[aria-live], [role=status], [role=alert]");
            const listen = (changes) => heard.push(...new Set(changes.map(regionOf)).values()
                .filter(Boolean).map((region) => region.textContent));
            const everything = { subtree: true, childList: true, characterData: true };
            new MutationObserver(listen).observe(document.body, everything);
        }"""
    )
    return lambda: page.evaluate("heard")
