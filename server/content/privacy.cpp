#include "server/content/privacy.hpp"

#include <algorithm>
#include <array>

namespace skerry::content {
namespace {

/// Passes the text of each member of that key through `edit`, as it is written between its quotes.
template <typename Edit>
std::string with_texts_edited(std::string_view json, std::string_view key, Edit edit) {
    const std::string quoted = '"' + std::string(key) + '"';
    std::string edited;
    for (std::size_t at = json.find(quoted); at != std::string_view::npos; at = json.find(quoted)) {
        const std::size_t after = at + quoted.size();
        const std::size_t opening = json.find_first_not_of(" \t\r\n:", after);
        const bool is_text = opening != std::string_view::npos && json[opening] == '"';
        const std::size_t start = is_text ? opening + 1 : after;
        std::size_t end = start;
        while (is_text && end < json.size() && json[end] != '"' && json[end] != '\n') {
            end = std::min(end + (json[end] == '\\' ? 2 : 1), json.size());
        }
        edited.append(json.substr(0, start)).append(edit(json.substr(start, end - start)));
        json.remove_prefix(end);
    }
    return edited.append(json);
}

/// A path that had folders keeps a token one, because that decides where its file is looked for first.
std::string without_folders(std::string_view path) {
    std::size_t name = 0;
    for (std::size_t i = 0; i < path.size(); ++i) {
        const bool escaped = path[i] == '\\' && i + 1 < path.size();
        i += escaped ? 1 : 0;
        name = path[i] == '/' || (escaped && path[i] == '\\') ? i + 1 : name;
    }
    return (name > 0 ? "../" : "") + std::string(path.substr(name));
}

/// A PNG file is a signature, and then chunks of a 4-byte length, a 4-byte type, the data and a checksum.
std::string pixels_only(std::string_view png) {
    static constexpr auto needed =
        std::to_array<std::string_view>({"IHDR", "PLTE", "tRNS", "gAMA", "sRGB", "IDAT", "IEND"});
    constexpr std::size_t signature_bytes = 8;
    constexpr std::size_t frame_bytes = 12;
    std::string kept(png.substr(0, signature_bytes));
    png.remove_prefix(kept.size());
    while (png.size() >= frame_bytes) {
        std::size_t length = 0;
        for (const unsigned char byte : png.substr(0, 4)) {
            length = (length << 8U) | byte;
        }
        const std::string_view chunk = png.substr(0, frame_bytes + length);
        if (std::ranges::find(needed, chunk.substr(4, 4)) != needed.end()) {
            kept += chunk;
        }
        png.remove_prefix(chunk.size());
    }
    return kept;
}

bool is_tileds(std::string_view name) {
    return name.starts_with("lands/") || name.starts_with("tiled/");
}

} // namespace

std::string without_paths(std::string_view name, std::string_view bytes) {
    if (name.ends_with(".png")) {
        return pixels_only(bytes);
    }
    std::string text(bytes);
    if (is_tileds(name) || name.starts_with("models/")) {
        for (const std::string_view key : {"source", "template", "image", "target", "filename"}) {
            text = with_texts_edited(text, key, without_folders);
        }
    }
    return text;
}

std::string without_notes(std::string_view name, std::string_view text) {
    const auto nothing = [](std::string_view /*note*/) { return ""; };
    if (is_tileds(name)) {
        return with_texts_edited(text, "text", nothing);
    }
    const bool is_sheet = name.starts_with("models/") && text.find("\"meta\"") != std::string_view::npos;
    return is_sheet ? with_texts_edited(text, "data", nothing) : std::string(text);
}

} // namespace skerry::content
