"""What keeps a shared server small and quick: caches, the memory budget, the scheduler and uploads."""
