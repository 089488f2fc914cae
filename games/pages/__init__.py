"""What every feature's pages share: replies, refusals, links and repeated posts."""
