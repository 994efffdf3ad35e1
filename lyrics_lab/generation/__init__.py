"""Writing Czech lines to a given structure."""
