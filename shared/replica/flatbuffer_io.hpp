#pragma once

#include "proto/common_generated.h"
#include "shared/replica/messages/messages.hpp"

#include <limits>
#include <string_view>
#include <type_traits>

// Helpers for writing and safely reading FlatBuffers. No public header may include this generated code.

namespace skerry::replica {

using Builder = flatbuffers::FlatBufferBuilder;
using flatbuffers::Offset;

template <typename Root>
Bytes finish(Builder& builder, Offset<Root> root) {
    builder.Finish(root);
    return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

/// Gives the number behind an id.
template <typename Id>
constexpr std::underlying_type_t<Id> raw(Id id) {
    return static_cast<std::underlying_type_t<Id>>(id);
}

template <typename Wire, typename Enum>
constexpr Wire to_wire(Enum value) {
    static_assert(index_of(Wire::MAX) + 1 == count_of<Enum>, "the schema must list the same values");
    return static_cast<Wire>(value);
}

/// FlatBuffers' verifier accepts any enumerator, so one that a later release added is read as `otherwise`.
template <typename Enum, typename Wire>
constexpr Enum known(Wire value, Enum otherwise = {}) {
    return index_of(value) < count_of<Enum> ? static_cast<Enum>(value) : otherwise;
}

/// Writes a vector of what `write` makes of each item: a struct, a scalar or the offset of a table.
template <typename Items, typename Write>
auto write_all(Builder& builder, const Items& items, Write write) {
    using Written = decltype(write(*std::begin(items)));
    std::vector<Written> written;
    written.reserve(std::size(items));
    for (const auto& item : items) {
        written.push_back(write(item));
    }
    // Of the three, only a generated struct is a final class.
    if constexpr (std::is_final_v<Written>) {
        return builder.CreateVectorOfStructs(written);
    } else {
        return builder.CreateVector(written);
    }
}

/// Generated functions take a struct by pointer. This lets a caller pass them a temporary.
template <typename Struct>
struct StructArgument {
    Struct value;
    operator const Struct*() const { return &value; }
};

inline proto::Vec2 to_wire(Vec2 v) {
    return {v.x, v.y};
}
inline StructArgument<proto::Vec2> argument(Vec2 v) {
    return {to_wire(v)};
}
Offset<proto::Shape> write(Builder& builder, const world::Shape& shape);
Offset<proto::PlayerRules> write(Builder& builder, const world::PlayerRules& rules);

/// Reads an untrusted buffer. It checks what FlatBuffers' verifier does not, gives a safe value in place of
/// each bad one, and remembers the first fault, so that a decoder can be a plain list of fields.
class CheckedReader {
public:
    /// `what` names the buffer in an error.
    CheckedReader(std::string_view what, ByteView bytes, std::size_t max_bytes);

    /// Gives null unless the buffer holds a valid `Root`.
    template <typename Root>
    const Root* root() {
        flatbuffers::Verifier verifier(aligned_.data(), aligned_.size());
        return require(!aligned_.empty() && verifier.VerifyBuffer<Root>(nullptr), "it is damaged")
                   ? flatbuffers::GetRoot<Root>(aligned_.data())
                   : nullptr;
    }

    template <typename T>
    Result<T> result(T value) const {
        return fault_ ? Result<T>(*fault_) : Result<T>(std::move(value));
    }
    bool require(bool condition, std::string_view otherwise);

    std::int32_t in(std::int64_t value, Range<std::int32_t> range, std::string_view name);
    std::int32_t in(std::int64_t value, const Unit& unit) { return in(value, unit.range, unit.name); }
    std::int32_t amount(std::int32_t value) { return in(value, units::amount); }
    Ratio ratio(std::int32_t permille) { return {in(permille, units::ratio)}; }
    Length length(Length value) { return in(value, units::length); }
    Vec2 vec(Vec2 v);
    Vec2 vec(const proto::Vec2& v) { return vec(Vec2{v.x(), v.y()}); }
    Angle half_angle(std::uint16_t turns) {
        return {static_cast<std::uint16_t>(in(turns, units::half_angle))};
    }
    Ticks moment(std::int32_t tick) { return {in(tick, units::moment)}; }
    Ticks duration(std::int32_t ticks) { return {in(ticks, units::duration)}; }
    Seat seat(std::uint32_t number) {
        return static_cast<Seat>(in(number, {0, core::max_seats - 1}, "seat"));
    }
    Length half_size(Length value) { return in(value, {1, world::max_half_size}, "half-size"); }
    world::PlayerRules rules(const proto::PlayerRules& wire);
    world::Shape shape(const proto::Shape& wire);
    /// Gives the text without control characters or broken UTF-8, cut to `max_length` code points.
    std::string text(const flatbuffers::String* wire, std::size_t max_length = 400);

    /// Gives what `read` makes of each element. An absent vector is read as an empty one.
    template <typename Element, typename Read>
    auto all(const flatbuffers::Vector<Element>* wire, Read read) {
        std::vector<std::remove_cvref_t<decltype(read(wire->Get(0)))>> items;
        if (wire != nullptr && spend(wire->size())) {
            items.reserve(wire->size());
            for (flatbuffers::uoffset_t i = 0; i < wire->size(); ++i) {
                items.push_back(read(wire->Get(i)));
            }
        }
        return items;
    }

private:
    bool spend(std::size_t elements);

    std::string_view what_;
    Bytes aligned_; ///< This copy is aligned, which the verifier assumes without checking.
    std::size_t elements_left_;
    std::optional<Error> fault_;
};

} // namespace skerry::replica
