from forest_core.ui.shell import mount

mount("from_scratch")
