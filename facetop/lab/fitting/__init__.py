"""Making the shipped model, from rendered and real faces."""
