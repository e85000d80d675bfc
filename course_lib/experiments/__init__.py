"""The papers' protocols. They return results and draw nothing."""
