"""What the studies' figures share. These take scores and plain data, never a study."""
