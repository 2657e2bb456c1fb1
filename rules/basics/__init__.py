"""What all else is made of: texts, names, amounts, chances, faces and figures."""
