"""File formats. Encoders see pixels, never figures."""
