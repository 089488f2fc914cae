"""What a person is told: stored first, then shown by the bell and sent by Web Push."""
