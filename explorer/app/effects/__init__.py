"""The effect strip and the Effects tab: what a change of rules does."""

from explorer.app.effects.strip import EffectStrip
from explorer.app.effects.tab import EffectsTab

__all__ = ["EffectStrip", "EffectsTab"]
