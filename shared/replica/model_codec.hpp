#pragma once

#include "proto/catalogue_generated.h"
#include "shared/replica/wire.hpp"

namespace skerry::replica {

inline proto::Colour to_wire(world::Colour colour) {
    return {colour.r, colour.g, colour.b, colour.a};
}
inline world::Colour from_wire(const proto::Colour* wire) {
    return {wire->r(), wire->g(), wire->b(), wire->a()};
}

Offset<proto::Model> write(Builder& builder, const world::Model& model);
world::Model read(Reader& reader, const proto::Model& wire);

} // namespace skerry::replica
