"""Turn English songs into Czech lyrics that can be sung to the same tune."""
