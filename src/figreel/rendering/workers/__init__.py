"""Sharing scenes, or the frames of one scene, between processes."""
