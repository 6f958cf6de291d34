"""`diagnose`: the theory, measured on a model and a table of your own."""
