"""What an operator needs: processes, health, metrics, logs and backups."""
