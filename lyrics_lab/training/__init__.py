"""Building and fine-tuning the translator."""
