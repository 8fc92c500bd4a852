"""The JavaScript and CSS that widgets and saved pages share, and the bundler that joins them."""
