#include "shared/net/text.hpp"

#include "shared/core/ratio.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <span>

namespace skerry::net {
namespace {

using CodePoints = Range<char32_t>;

constexpr std::string_view replacement_character = "\xEF\xBF\xBD";
constexpr CodePoints surrogates{0xD800, 0xDFFF};

constexpr auto white_space = std::to_array<CodePoints>({{0x09, 0x0D},
                                                        {0x20, 0x20},
                                                        {0x85, 0x85},
                                                        {0xA0, 0xA0},
                                                        {0x2000, 0x200A},
                                                        {0x2028, 0x2029},
                                                        {0x202F, 0x202F},
                                                        {0x205F, 0x205F},
                                                        {0x3000, 0x3000}});

/// The joiners U+200C and U+200D are not here: some scripts cannot be spelled without them.
constexpr auto unseen = std::to_array<CodePoints>({
    {0x00, 0x1F},       // C0 controls
    {0x7F, 0x9F},       // delete and C1 controls
    {0xAD, 0xAD},       // soft hyphen
    {0x061C, 0x061C},   // Arabic letter mark
    {0x200B, 0x200B},   // zero-width space
    {0x200E, 0x200F},   // direction marks
    {0x202A, 0x202E},   // direction embeddings and overrides
    {0x2060, 0x206F},   // invisible operators and direction isolates
    {0xFEFF, 0xFEFF},   // byte order mark
    {0xFFF9, 0xFFFB},   // annotation marks
    {0xE0000, 0xE007F}, // tags
});

bool among(std::span<const CodePoints> ranges, char32_t point) {
    return std::ranges::any_of(ranges, [&](CodePoints range) { return range.holds(point); });
}

struct Character {
    char32_t point = 0;
    std::string_view bytes;
};

/// Absent unless the text starts with the shortest encoding of a Unicode scalar value.
std::optional<Character> first_character(std::string_view text) {
    constexpr std::array<CodePoints, 3> by_length{{{0x80, 0x7FF}, {0x800, 0xFFFF}, {0x10000, 0x10FFFF}}};
    const auto lead = static_cast<unsigned char>(text.front());
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length == 0) {
        return Character{lead, text.substr(0, 1)};
    }
    if (length == 1 || length > 4 || length > text.size()) {
        return std::nullopt;
    }
    char32_t point = lead & (0x7FU >> length);
    for (const char c : text.substr(1, length - 1)) {
        const auto byte = static_cast<unsigned char>(c);
        if (std::countl_one(byte) != 1) {
            return std::nullopt;
        }
        point = point << 6U | (byte & 0x3FU);
    }
    if (!by_length[length - 2].holds(point) || surrogates.holds(point)) {
        return std::nullopt;
    }
    return Character{point, text.substr(0, length)};
}

} // namespace

std::string plain_text(std::string_view raw, std::size_t max_length) {
    std::string text;
    std::size_t length = 0;
    while (!raw.empty() && length < max_length) {
        const std::optional<Character> next = first_character(raw);
        raw.remove_prefix(next ? next->bytes.size() : 1);
        if (next && among(white_space, next->point)) {
            if (!text.empty() && text.back() != ' ') {
                text += ' ';
                ++length;
            }
        } else if (!next || !among(unseen, next->point)) {
            text += next ? next->bytes : replacement_character;
            ++length;
        }
    }
    if (text.ends_with(' ')) {
        text.pop_back();
    }
    return text;
}

std::string plain_name(std::string_view raw) {
    std::string name = plain_text(raw, max_name_length);
    // The host's commands take these to mean a seat or an identity, so no name may look like one.
    for (const std::string_view prefix : {"seat:", "id:"}) {
        const auto folded = [](char c) {
            return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
        };
        if (std::ranges::equal(name.substr(0, prefix.size()), prefix, {}, folded)) {
            name[prefix.size() - 1] = ' ';
            name = plain_text(name, max_name_length);
        }
    }
    return name.empty() ? "Player" : name;
}

} // namespace skerry::net
