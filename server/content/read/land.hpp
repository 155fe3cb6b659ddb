#pragma once

#include "server/content/read/library.hpp"

namespace skerry::content {

struct LandFile {
    Land land;
    std::int32_t order = 100; ///< Lands dock from the lowest to the highest.
};

FileKind land_file();
LandFile read_land(const Value& checked, const Library& library, Findings& findings);

/// The models that nodes and boxes are drawn with.
struct PropModels {
    const Value* node = nullptr;
    const Value* box = nullptr;
};

/// Gives the land's props their models: those named, or else `node` and `box`. `where` takes the blame if
/// there is no such model.
void dress_props(Land& land, PropModels named, const Value& where, const Content& content,
                 Findings& findings);

} // namespace skerry::content
