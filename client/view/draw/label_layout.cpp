#include "client/view/draw/label_layout.hpp"

#include "client/view/draw/scale.hpp"

namespace skerry::view {
namespace {

/// The widest that the character is in the bold faces that systems have, as a share of the face's height.
float advance_of(unsigned char byte) {
    const auto among = [byte](std::string_view set) {
        return set.find(static_cast<char>(byte)) != std::string_view::npos;
    };
    if (byte >= 0x80) {
        // Only the first byte of a character counts. Those of three or four bytes include the square scripts.
        if (byte < 0xc0) {
            return 0;
        }
        return byte < 0xe0 ? 0.85F : 1.05F;
    }
    if (among(" !'(),-./:;IJfijlrt|")) {
        return 0.44F;
    }
    if (among("%@MWmw")) {
        return 1;
    }
    return (byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9') ? 0.66F : 0.78F;
}

float pixel_height(Font font, Point canvas_size) {
    return std::ceil(height_of(font) * panel_scale(canvas_size));
}

bool any_overlaps(std::span<const Box> boxes, Box area) {
    return std::ranges::any_of(boxes, [area](Box other) { return other.overlaps(area); });
}

} // namespace

Box bounds_of(const Label& label, Point canvas_size) {
    const float height = pixel_height(label.style.font, canvas_size);
    float width = 0;
    for (const char byte : label.text) {
        width += advance_of(static_cast<unsigned char>(byte)) * height;
    }
    width = label.style.max_width > 0 ? std::min(width, label.style.max_width) : width;
    return Box::sized(label.at - Point{width * real(index_of(label.style.align)) / 2, height / 2},
                      {width, height});
}

void LabelLayout::add(Label label, LabelRank rank, bool countable) {
    entries_.push_back({std::move(label), rank, entries_.size(), countable ? 1 : 0});
}

bool LabelLayout::claim(Box area) {
    if (any_overlaps(claimed_, area)) {
        return false;
    }
    claimed_.push_back(area);
    return true;
}

void LabelLayout::merge(float within) {
    std::vector<Entry> merged;
    for (Entry& entry : entries_) {
        const auto same = std::ranges::find_if(merged, [&](const Entry& other) {
            return entry.count > 0 && other.count > 0 && length(other.label.at - entry.label.at) < within &&
                   other.label.text == entry.label.text;
        });
        if (same != merged.end()) {
            ++same->count;
        } else {
            merged.push_back(std::move(entry));
        }
    }
    entries_ = std::move(merged);
}

void LabelLayout::write(Canvas& canvas, bool crowded) {
    merge((crowded ? 40.0F : 9.0F) * pixel_height(Font::small, canvas.size()));
    std::ranges::sort(entries_, {}, [](const Entry& entry) { return std::pair(entry.rank, entry.order); });

    for (Entry& entry : entries_) {
        if (entry.count > 1) {
            entry.label.text += " x" + std::to_string(entry.count);
        }
        Box area = bounds_of(entry.label, canvas.size());
        // A number that is moved far no longer says whom it is about.
        const int most_lines_moved = entry.rank <= LabelRank::friend_name ? 3 : 1;
        const float line = area.size().y + 1;
        for (int moved = 0; moved <= most_lines_moved; ++moved, area = area.moved({0, -line})) {
            if (!any_overlaps(written_, area)) {
                written_.push_back(area);
                entry.label.at.y -= line * real(moved);
                canvas.label(std::move(entry.label));
                break;
            }
        }
    }
    entries_.clear();
}

} // namespace skerry::view
