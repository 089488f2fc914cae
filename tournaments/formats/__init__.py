"""Who sits where in an event. Pure code with no Django; players are numbers from 0."""
