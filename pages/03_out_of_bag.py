from forest_core.ui.shell import mount

mount("out_of_bag")
