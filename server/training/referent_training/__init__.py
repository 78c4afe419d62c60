"""The recipe for Referent's reader, from a folder of corpora to the embedded model."""
