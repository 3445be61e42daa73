"""The scene and the ray caster behind make_street.py."""
