"""What several of the lesson's figures draw."""
