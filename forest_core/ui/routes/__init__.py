"""Everything under api/. docs/routes.md lists the routes."""
