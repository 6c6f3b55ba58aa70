"""What scenes and styles are written with, and how they are found."""
