"""From a scene to the browser: its JSON, the routes that serve it, and the Streamlit shell."""
