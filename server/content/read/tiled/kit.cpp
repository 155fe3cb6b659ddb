#include "server/content/read/tiled/kit.hpp"

#include <fmt/format.h>

#include <cmath>

namespace skerry::content::tiled {
namespace {

/// This is as much as 32 layers of the largest map.
constexpr std::size_t most_spent = std::size_t{32} << 20U;
constexpr std::size_t cost_of_a_parsed_byte = 4;
constexpr std::size_t cost_of_a_described_tile = 16;

/// The names are "topleft", "top", "topright", "left", "center" and so on.
Spot anchor_named(std::string_view alignment) {
    if (alignment.empty() || alignment == "unspecified") {
        return {0, 1};
    }
    const auto share = [](bool none, bool all) { return 0.5 - (none ? 0.5 : 0) + (all ? 0.5 : 0); };
    return {share(alignment.ends_with("left"), alignment.ends_with("right")),
            share(alignment.starts_with("top"), alignment.starts_with("bottom"))};
}

std::shared_ptr<const Tileset> read_tileset(const Foreign& written, Findings& findings) {
    Tileset tileset{excerpt(written.text("name")), anchor_named(written.text("objectalignment"))};
    if (written.has("tileoffset")) {
        const Foreign offset = written.object("tileoffset");
        tileset.offset = {offset.number("x"), offset.number("y")};
    }
    for (const Value& tile : written.list("tiles")) {
        tileset.tiles[Foreign(tile, findings).whole("id", 0, INT32_MAX)] = &tile;
    }
    return std::make_shared<const Tileset>(std::move(tileset));
}

} // namespace

std::optional<std::uint32_t> gid_in(const Value& value) {
    if (value.kind != ValueKind::number || value.number < 0 || value.number > UINT32_MAX ||
        value.number != std::floor(value.number)) {
        return std::nullopt;
    }
    return static_cast<std::uint32_t>(value.number);
}

std::string_view class_of(const Foreign& holder) {
    const std::string_view type = holder.text("type");
    return type.empty() ? holder.text("class") : type;
}

Result<const Value*> Kit::file(std::string_view path, std::string_view extension) {
    const std::string_view name = file_name_in(path);
    if (name.ends_with(".tsx") || name.ends_with(".tx")) {
        return Error{
            fmt::format("\"{}\" is in Tiled's XML format; in Tiled save it as JSON ({}), and use that",
                        excerpt(name), extension)};
    }
    // A path with no folder leads to a file beside the map.
    const bool beside = name.size() == path.size();
    for (const std::string_view folder : {beside ? "lands" : "tiled", beside ? "tiled" : "lands"}) {
        const auto found = files_->bytes.find(fmt::format("{}/{}", folder, name.substr(0, 255)));
        if (found == files_->bytes.end()) {
            continue;
        }
        const auto [parsed, is_new] = parsed_.try_emplace(found->first);
        const Value whole_file{.place = std::make_shared<Place>(Place{nullptr, found->first})};
        if (is_new && spend(found->second.size() * cost_of_a_parsed_byte, whole_file)) {
            parsed->second = parse(found->first, found->second, *findings_);
        }
        if (!parsed->second) {
            return Error{fmt::format("{} cannot be read", excerpt(found->first))};
        }
        return &*parsed->second;
    }
    return Error{fmt::format("there is no \"{}\" in the folder tiled or lands; put it there, as a {} file",
                             excerpt(name), extension)};
}

Result<std::shared_ptr<const Tileset>> Kit::tileset(const Foreign& entry) {
    if (!entry.has("source")) {
        if (!spend(entry.list("tiles").size() * cost_of_a_described_tile, entry.value())) {
            return Error{"there is no room for it"};
        }
        return read_tileset(entry, *findings_);
    }
    const Result<const Value*> written = file(entry.text("source"), ".tsj");
    if (!written) {
        return written.error();
    }
    std::shared_ptr<const Tileset>& known = tilesets_[*written];
    if (known == nullptr) {
        known = read_tileset(Foreign(**written, *findings_), *findings_);
    }
    return known;
}

bool Kit::spend(std::size_t amount, const Value& where) {
    const bool was_within = spent_ <= most_spent;
    spent_ += amount;
    if (was_within && spent_ > most_spent) {
        findings_->error(where, fmt::format("the Tiled maps are too large together: the limit is {} tiles in "
                                            "all their layers, of which objects and tilesets take a share",
                                            most_spent));
    }
    return spent_ <= most_spent;
}

Tilesets::Tilesets(std::span<const Value> entries, Kit& kit) : kit_(&kit) {
    for (const Value& entry : entries) {
        const Foreign written(entry, kit.findings());
        by_first_gid_.emplace(written.whole("firstgid", 1, INT32_MAX), Entry{written, std::nullopt});
    }
}

Result<Tile> Tilesets::find(std::uint32_t gid) {
    gid &= ~flip_bits;
    const auto after = by_first_gid_.upper_bound(gid);
    if (after == by_first_gid_.begin()) {
        return Error{fmt::format("the tile {} is in none of the map's tilesets", gid)};
    }
    auto& [first_gid, entry] = *std::prev(after);
    if (!entry.read) {
        entry.read = kit_->tileset(entry.written);
    }
    if (!*entry.read) {
        return Error{"its tileset cannot be used: " + entry.read->error().message};
    }
    const Tileset& tileset = ***entry.read;
    const auto found = tileset.tiles.find(gid - first_gid);
    return Tile{&tileset, gid - first_gid, found == tileset.tiles.end() ? nullptr : found->second};
}

Value named(const Value& written, const Value& outer, std::string_view name) {
    const std::string_view joint = outer.place->parent == nullptr ? "." : ", ";
    return {.place = std::make_shared<Place>(
                Place{outer.place, fmt::format("{}{}", joint, name), written.place->line})};
}

} // namespace skerry::content::tiled
