#pragma once

#include "server/document/files.hpp"
#include "server/document/foreign.hpp"

#include <map>
#include <memory>

// What the maps of one load have in common: the tilesets and templates beside them, and a limit on their
// size.

namespace skerry::content::tiled {

using namespace document;

/// A position, in pixels or in tiles.
struct Spot {
    double x = 0;
    double y = 0;
};

/// The top four bits of a global tile id (gid) say how the tile is flipped.
constexpr std::uint32_t flip_bits = 0xF000'0000;
constexpr std::uint32_t flipped_across = 0x8000'0000;

/// Absent unless the value is a whole number of 32 bits.
std::optional<std::uint32_t> gid_in(const Value& value);

/// Tiled 1.9 calls a tile's or an object's class "class", and earlier and later releases call it "type".
std::string_view class_of(const Foreign& holder);

struct Tileset {
    std::string name;
    Spot anchor{0, 1}; ///< The part of a tile object's width and height at which its position lies.
    Spot offset;       ///< How many pixels from there it is drawn.
    std::map<std::uint32_t, const Value*> tiles; ///< Those that have a class or properties.
};

struct Tile {
    const Tileset* tileset = nullptr;
    std::uint32_t id = 0;
    const Value* written = nullptr; ///< Null if the tileset says nothing of it.
};

class Kit {
public:
    Kit(const DataFiles& files, Findings& findings) : files_(&files), findings_(&findings) {}

    Findings& findings() const { return *findings_; }

    /// The tileset or the template that a map names by this path. `extension` is that of its JSON form.
    Result<const Value*> file(std::string_view path, std::string_view extension);
    Result<std::shared_ptr<const Tileset>> tileset(const Foreign& entry);

    /// Compression and templates let a small file say a great deal, so all that they unfold to is counted, in
    /// tiles or their like. Past the limit this reports an error and gives false.
    bool spend(std::size_t amount, const Value& where);

private:
    const DataFiles* files_;
    Findings* findings_;
    std::map<std::string, std::optional<Value>> parsed_;
    std::map<const Value*, std::shared_ptr<const Tileset>> tilesets_;
    std::size_t spent_ = 0;
};

/// The tilesets of one map or template. Each is read only when a tile of it is asked for, so that a layer of
/// decoration may use any tileset.
class Tilesets {
public:
    Tilesets(std::span<const Value> entries, Kit& kit);

    Result<Tile> find(std::uint32_t gid);

private:
    struct Entry {
        Foreign written;
        std::optional<Result<std::shared_ptr<const Tileset>>> read;
    };

    Kit* kit_;
    std::map<std::uint32_t, Entry> by_first_gid_;
};

/// Something to blame, which messages name as the designer knows it: `layer "Guards", object 7`. It has the
/// line of `written`, and its name follows that of `outer`.
Value named(const Value& written, const Value& outer, std::string_view name);

} // namespace skerry::content::tiled
