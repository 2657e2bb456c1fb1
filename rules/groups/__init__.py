"""One against many, for any game that forms groups: their chances, advice and drawing."""
