"""A sofa of real people, pasted from photos, who play facetop's games with a party's manners."""
