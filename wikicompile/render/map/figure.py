"""A piece of the map whose places have positions, and the packing of pieces into one."""

from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple

from wikicompile.render.map.diagram import Zone
from wikicompile.render.map.geometry import Box, Disc, bounds
from wikicompile.render.map.measures import shortened, text_width


class Band(NamedTuple):
    """The ring on which one part of a region lies."""

    zone: Zone
    disc: Disc
    width: float

    @property
    def name_box(self) -> Box:
        """Above the top of the ring."""
        middle = self.disc.centre - 1j * (self.disc.radius + 20)
        return Box(middle, complex(1.1 * text_width(shortened(self.zone.part_label)), 14))


@dataclass
class Figure:
    boxes: dict[int, Box] = field(default_factory=dict)
    sweeps: dict[tuple[int, int], float] = field(default_factory=dict)  # of moves along a ring
    bands: list[Band] = field(default_factory=list)
    cores: set[int] = field(default_factory=set)  # amid bands, with room for their type's name

    @property
    def extent(self) -> Box:
        rims = (band.disc.box.grown(band.width) for band in self.bands)
        return bounds([*self.boxes.values(), *rims])

    def include(self, other: Figure, offset: complex = 0) -> None:
        self.boxes |= {key: box.moved(offset) for key, box in other.boxes.items()}
        self.sweeps |= other.sweeps
        self.cores |= other.cores
        for band in other.bands:
            disc = Disc(band.disc.centre + offset, band.disc.radius)
            self.bands.append(band._replace(disc=disc))


def packed(figures: list[Figure], spacing: float) -> Figure:
    """In reading order, in centred rows that together are a little wider than high."""
    extents = [figure.extent.grown(spacing) for figure in figures]
    area = sum(extent.size.real * extent.size.imag for extent in extents)
    limit = max([sqrt(1.6 * area), *(extent.size.real for extent in extents)])
    rows: list[list[tuple[Figure, Box]]] = []
    room = 0.0
    for figure, extent in zip(figures, extents, strict=True):
        if extent.size.real > room:
            rows.append([])
            room = limit
        rows[-1].append((figure, extent))
        room -= extent.size.real
    whole, top = Figure(), 0.0
    for row in rows:
        left = -sum(extent.size.real for _, extent in row) / 2
        height = max(extent.size.imag for _, extent in row)
        for figure, extent in row:
            centre = complex(left + extent.size.real / 2, top + height / 2)
            whole.include(figure, centre - extent.centre)
            left += extent.size.real
        top += height
    return whole
