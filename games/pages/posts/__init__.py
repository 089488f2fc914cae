"""Makes every post safe to repeat, and leaves none in a browser's history."""
