- rule:
    name: K001
    message: A line has at most 100 characters.
    python_module: scripts.template_line_length
