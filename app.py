"""Forest Lab. Streamlit serves the pages, and the routes serve what is on them."""

import streamlit as st

from forest_core.ui import server, shell

app = st.App(shell.run, routes=server.routes(), middleware=server.MIDDLEWARE, lifespan=server.lifespan)
