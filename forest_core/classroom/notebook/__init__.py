"""The lab notebook: students write bagging themselves, and then diagnose a forest."""
