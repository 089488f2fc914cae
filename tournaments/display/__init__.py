"""Events as rows, sentences and files."""
