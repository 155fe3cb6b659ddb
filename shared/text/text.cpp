#include "shared/text/text.hpp"

#include "shared/core/ratio.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <span>

namespace skerry::text {
namespace {

using CodePoints = Range<std::int32_t>;

constexpr std::string_view replacement_character = "\xEF\xBF\xBD";

// The ranges are listed, and not looked up, so that every machine's Unicode version gives the same text.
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
constexpr auto invisible = std::to_array<CodePoints>({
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

bool among(std::span<const CodePoints> ranges, std::int32_t point) {
    return std::ranges::any_of(ranges, [&](CodePoints range) { return range.holds(point); });
}

} // namespace

std::string plain_text(std::string_view raw, std::size_t max_length) {
    std::string text;
    std::size_t length = 0;
    while (!raw.empty() && length < max_length) {
        utf8proc_int32_t point = 0;
        const utf8proc_ssize_t size =
            utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(raw.data()), std::ssize(raw), &point);
        const bool valid = size > 0;
        if (valid && among(white_space, point)) {
            if (!text.empty() && text.back() != ' ') {
                text += ' ';
                ++length;
            }
        } else if (!valid || !among(invisible, point)) {
            text += valid ? raw.substr(0, size) : replacement_character;
            ++length;
        }
        raw.remove_prefix(valid ? size : 1);
    }
    if (text.ends_with(' ')) {
        text.pop_back();
    }
    return text;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), [](char c) {
        return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    });
    return lower;
}

std::string folded(std::string_view raw) {
    const std::string plain = plain_text(raw, raw.size());
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> mapped(
        utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(plain.c_str())), std::free);
    return mapped ? reinterpret_cast<const char*>(mapped.get()) : plain;
}

std::string plain_name(std::string_view raw) {
    std::string name = plain_text(raw, max_name_length);
    // The host's commands take these to mean a seat or an identity, so no name may look like one.
    for (const std::string_view prefix : {"seat:", "id:"}) {
        if (lower_case(name).starts_with(prefix)) {
            name[prefix.size() - 1] = ' ';
            name = plain_text(name, max_name_length);
        }
    }
    return name.empty() ? "Player" : name;
}

} // namespace skerry::text
