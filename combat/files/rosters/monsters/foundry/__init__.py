"""The actors that Foundry VTT exports, for its systems `dnd5e` and `pf2e`."""
