"""What Streamlit runs, once a visit: it gives the page a place and a theme. The routes do the rest."""

from functools import cache, partial
from time import time_ns
from typing import Any

import streamlit as st

from forest_core.classroom.course import pages
from forest_core.ui import static


def run() -> None:
    home = st.Page(partial(mount, ""), title=pages()[""].title, default=True)
    files = sorted(static.ASSETS.with_name("pages").glob("*.py"))
    st.navigation([home, *map(st.Page, files)], position="hidden").run()


def mount(address: str) -> None:
    title = f"{pages()[address].title} · Forest Lab" if address else "Forest Lab"
    st.set_page_config(page_title=title, page_icon=static.files()["icon.svg"].decode(), layout="wide")
    # New data makes every run call the script, which undoes what the run did to the address.
    _component()(key="lab", data=str(time_ns()))


@cache
def _component() -> Any:
    script = f"""export default ({{ parentElement }}) => {{
        import(new URL("{static.url("app/main.js")}", location.href)).then((app) => app.mount(parentElement));
    }}"""
    return st.components.v2.component("forest_lab", js=script, isolate_styles=False)
