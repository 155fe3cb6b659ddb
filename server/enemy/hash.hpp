#pragma once

#include "server/enemy/combat/fighter.hpp"
#include "shared/world/body.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>

// Values are hashed field by field, never as whole structs, so that padding has no say. A struct is
// hashed through the SKERRY_FIELDS list beside it, which does not compile if it leaves a field out.

namespace skerry::enemy {

constexpr std::uint64_t odd_factor(std::size_t place) {
    return core::scramble(place + 1) | 1U;
}

/// This is a class only so that its overloads can call each other in any order.
struct Hash {
    /// Each value has an odd factor of its own, so a change to any one shows in the sum, and no product waits
    /// for another.
    template <typename... Values>
    static std::uint64_t of_all(const Values&... values) {
        return [&]<std::size_t... Place>(std::index_sequence<Place...>) {
            return core::scramble(
                (... + (of(values) * std::integral_constant<std::uint64_t, odd_factor(Place)>())));
        }(std::index_sequence_for<Values...>());
    }

    template <typename T>
        requires std::is_integral_v<T> || std::is_enum_v<T>
    static std::uint64_t of(T value) {
        return static_cast<std::uint64_t>(value);
    }

    template <typename T>
    static std::uint64_t of(const std::vector<T>& items) {
        std::uint64_t hash = items.size();
        for (const T& item : items) {
            hash = (std::rotl(hash, 29) ^ of(item)) * odd_factor(0);
        }
        return hash;
    }

    template <typename T, std::size_t Size>
    static std::uint64_t of(const std::array<T, Size>& items) {
        // Few enemies have more than four attacks or behaviors, and the zeros after those add nothing to the
        // sum.
        if constexpr (constexpr std::size_t usual = 4; Size > usual && sizeof(T) <= sizeof(Ticks)) {
            static_assert(std::has_unique_object_representations_v<T>);
            constexpr std::array<char, (Size - usual) * sizeof(T)> zeros{};
            if (std::memcmp(&items[usual], zeros.data(), zeros.size()) == 0) {
                return of_all(items[0], items[1], items[2], items[3]);
            }
        }
        return std::apply([](const auto&... item) { return of_all(item...); }, items);
    }

    template <typename T>
    static std::uint64_t of(const std::optional<T>& value) {
        return value ? of_all(true, *value) : 0;
    }

    template <typename A, typename B>
    static std::uint64_t of(const std::pair<A, B>& pair) {
        return of_all(pair.first, pair.second);
    }

    /// A definition's address differs from run to run, and what it says shows in the state that it gave rise
    /// to.
    template <typename T>
    static std::uint64_t of(const T* definition) {
        return definition != nullptr ? 1 : 0;
    }

    static std::uint64_t of(const world::Body& body) { return of_all(body.at, body.half_size, body.id); }
    static std::uint64_t of(const std::string& text) { return core::mix(0, text); }
    static std::uint64_t of(Ticks ticks) { return of(ticks.count); }
    static std::uint64_t of(Angle angle) { return angle.turns; }
    static std::uint64_t of(Random random) { return random.state; }
    static std::uint64_t of(Vec2 v) { return of(v.x) << 32U | static_cast<std::uint32_t>(v.y); }
    static std::uint64_t of(Range<Ticks> range) { return of_all(range.min, range.max); }
    static std::uint64_t of(world::StatusSet statuses) { return statuses.bits; }
    static std::uint64_t of(Speed speed) { return of(speed.per_second); }
    static std::uint64_t of(Ratio ratio) { return of(ratio.permille); }

    /// Most of a horde has no status, and of those that have ended only two things are ever read.
    static std::uint64_t of(const combat::Vitals& vitals) {
        const auto& [hp, max_hp, statuses, venom_per_second, afflictions] = vitals;
        return of_all(hp, max_hp, statuses.empty() ? 0 : of_all(statuses, venom_per_second, afflictions),
                      vitals.disabled_until(), vitals.last_charmer());
    }

    template <typename T>
        requires std::is_class_v<T>
    static std::uint64_t of(const T& value) {
        return with_fields(value, [](const auto&... fields) { return of_all(fields...); });
    }
};

struct IgnoreFields {
    void operator()(const auto&... /*fields*/) const {}
};
template <typename T>
concept ListsFields = requires(const T& value) { with_fields(value, IgnoreFields{}); };

/// A quicker hash, for a struct that is read of every enemy on every tick. It takes the struct a word at a
/// time, through a mask that hides its padding. Every system that we build for lays such a struct out alike.
template <ListsFields T>
class WordHash {
public:
    WordHash() {
        const T sample{};
        for_each_leaf(sample, [&]<typename Leaf>(const Leaf& leaf) {
            if constexpr (!is_optional<Leaf>) {
                static_assert(std::has_unique_object_representations_v<Leaf> && !std::is_pointer_v<Leaf>);
                std::memset(reinterpret_cast<char*>(mask_.data()) + (bytes_of(leaf) - bytes_of(sample)), 0xff,
                            sizeof(Leaf));
            }
        });
    }

    std::uint64_t operator()(const T& value) const {
        // Two chains keep the multiplier busy. Each step can be undone, so a change to one word always shows.
        std::array<std::uint64_t, 2> chains{};
        const auto add = [&](std::size_t place, std::uint64_t word) {
            chains[place % 2] = std::rotl((chains[place % 2] + word) * odd_factor(0), 29);
        };
        [&]<std::size_t... Place>(std::index_sequence<Place...>) {
            (add(Place, word_of<Place>(value) & mask_[Place]), ...);
        }(std::make_index_sequence<words>());
        // The bytes of an empty optional may be anything.
        for_each_leaf(value, [&]<typename Leaf>(const Leaf& leaf) {
            if constexpr (is_optional<Leaf>) {
                add(0, leaf.has_value() ? 1 : 0);
                add(1, Hash::of(leaf.value_or(typename Leaf::value_type{})));
            }
        });
        return chains[0] + chains[1] * odd_factor(1);
    }

private:
    static_assert(std::endian::native == std::endian::little);
    static constexpr std::size_t words = (sizeof(T) + 7) / 8;

    template <typename Leaf>
    static constexpr bool is_optional = requires(const Leaf& leaf) { leaf.has_value(); };

    static const char* bytes_of(const auto& value) { return reinterpret_cast<const char*>(&value); }

    template <std::size_t Place>
    static std::uint64_t word_of(const T& value) {
        std::uint64_t word = 0;
        std::memcpy(&word, bytes_of(value) + 8 * Place, std::min<std::size_t>(sizeof(T) - 8 * Place, 8));
        return word;
    }

    template <typename Value, typename Visit>
    static void for_each_leaf(const Value& value, const Visit& visit) {
        if constexpr (ListsFields<Value>) {
            with_fields(value, [&](const auto&... fields) { (for_each_leaf(fields, visit), ...); });
        } else {
            visit(value);
        }
    }

    std::array<std::uint64_t, words> mask_{};
};

} // namespace skerry::enemy
