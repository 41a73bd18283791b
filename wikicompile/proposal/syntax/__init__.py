"""What a proposal says, as frozen values. Nothing here knows whether it can be done."""
