"""`karty coach`: the habits that cost a player most."""
