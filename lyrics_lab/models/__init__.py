"""Language models as the search sees them, and the translator that ships."""
