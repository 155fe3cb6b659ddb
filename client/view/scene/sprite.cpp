#include "client/view/scene/sprite.hpp"

#include "client/view/draw/geometry.hpp"

namespace skerry::view {
namespace {

constexpr float rim_width = 0.04F;
/// A coarse body leaves out the parts that cover less than this many square u, such as eyes.
constexpr float least_coarse_area = 0.016F;
constexpr std::size_t most_coarse_parts = 6;

bool lists(const std::vector<world::ClipId>& clips, world::ClipId clip) {
    return std::ranges::find(clips, clip) != clips.end();
}

bool shown_in(const world::Part& part, world::ClipId clip) {
    return (part.only_in.empty() || lists(part.only_in, clip)) && !lists(part.hidden_in, clip);
}

float area_of(const world::Part& part, std::span<const Point> triangles, float scale) {
    float area = 0;
    if (part.shape == world::PartShape::ellipse) {
        area = pi * in_u(part.radii.x) * in_u(part.radii.y) * scale * scale;
    }
    for (std::size_t i = 1; part.shape == world::PartShape::line && i < part.points.size(); ++i) {
        area += length(in_u(part.points[i] - part.points[i - 1])) * in_u(part.width) * scale * scale;
    }
    for (std::size_t i = 0; i < triangles.size(); i += 3) {
        area += std::abs(cross(triangles[i + 1] - triangles[i], triangles[i + 2] - triangles[i])) / 2;
    }
    return area;
}

Box holding(Box box, Point point, bool mirrored) {
    const float top = mirrored ? -std::abs(point.y) : point.y;
    const float bottom = mirrored ? std::abs(point.y) : point.y;
    return {{std::min(box.min.x, point.x), std::min(box.min.y, top)},
            {std::max(box.max.x, point.x), std::max(box.max.y, bottom)}};
}

void draw_octagon(const Pen& pen, Point radii, Colour colour) {
    const auto corner = [&](int i) { return polar(real(i) * pi / 4) * radii; };
    for (int i = 1; i < 7; ++i) {
        pen.triangle(corner(0), corner(i), corner(i + 1), colour);
    }
}

/// The time at which a part is that far through one cycle of its motion, so that a few frames make a loop.
double loop_seconds(const world::Part& part, double played) {
    const bool quick = part.motion == world::PartMotion::step || part.motion == world::PartMotion::flap;
    return part.rate == Ratio{0} ? 0 : played / part.rate.value() / (quick ? 2.5 : 1);
}

/// `side` is -1 for a mirrored part's twin, so that legs take turns.
Pen in_motion(const Pen& pen, const world::Part& part, const Pose& pose, float side) {
    using world::PartMotion;
    const float amount = real(part.amount.value());
    const double beats = pose.seconds * part.rate.value();
    switch (part.motion) {
    case PartMotion::step: return pen.moved({0.18F * amount * side * pose.pace * wave(2.5 * beats), 0});
    case PartMotion::wag: return pen.turned(0.35F * amount * wave(beats));
    case PartMotion::flap: return pen.scaled({1, 1 - 0.25F * amount * (1 + wave(2.5 * beats))});
    case PartMotion::pulse: return pen.scaled(1 + 0.1F * amount * wave(beats));
    case PartMotion::spin: return pen.turned(full_turn * real(std::fmod(beats * part.amount.value(), 1.0)));
    case PartMotion::thrust: return pen.moved({amount * pose.attack * (pose.attack < 0 ? 0.2F : 0.4F), 0});
    case PartMotion::swing: return pen.turned(-amount * pose.attack);
    case PartMotion::swell: return pen.scaled(1 + 0.5F * amount * std::max(-pose.attack, 0.0F));
    case PartMotion::unfold:
        return pen.scaled(amount < 0 ? 1 + amount * pose.clip_played : 1 - amount * (1 - pose.clip_played));
    default: return pen;
    }
}

void draw_stroke(const Pen& pen, std::span<const Point> points, float width, Colour colour) {
    for (std::size_t i = 0; i < points.size(); ++i) {
        pen.disc(points[i], width / 2, colour);
        if (i > 0) {
            pen.line(points[i - 1], points[i], width, colour);
        }
    }
}

} // namespace

Sprite::Sprite(const world::Model& model, std::shared_ptr<const Flipbook> flipbook)
    : flipbook_(std::move(flipbook)), use_(model.sheet.value_or(world::SheetUse{})),
      u_per_pixel_(real(model.scale.value()) / real(use_.pixels_per_u)) {
    const float scale = real(model.scale.value());
    for (const world::Part& part : model.look) {
        Piece piece{.part = part,
                    .pivot = in_u(part.at) * scale,
                    .radii = in_u(part.radii) * scale,
                    .width = in_u(part.width) * scale};
        radius_ = std::max(radius_, length(piece.pivot) + std::max(piece.radii.x, piece.radii.y));
        for (const Vec2 point : part.points) {
            piece.points.push_back(in_u(point) * scale - piece.pivot);
            radius_ = std::max(radius_, length(in_u(point) * scale));
            bounds_ = holding(bounds_, in_u(point) * scale, part.mirrored);
        }
        if (part.shape == world::PartShape::polygon) {
            piece.triangles = triangulate(piece.points);
        }
        piece.area = area_of(part, piece.triangles, scale);
        bounds_ = holding(bounds_, piece.pivot - piece.radii, part.mirrored);
        bounds_ = holding(bounds_, piece.pivot + piece.radii, part.mirrored);
        special_clips_.insert(special_clips_.end(), part.only_in.begin(), part.only_in.end());
        special_clips_.insert(special_clips_.end(), part.hidden_in.begin(), part.hidden_in.end());
        pieces_.push_back(std::move(piece));
    }
    if (!pieces_.empty()) {
        colour_ = std::ranges::max_element(pieces_, {}, &Piece::area)->part.colour;
    }
    if (flipbook_ != nullptr) {
        const Box bounds = flipbook_->resting_bounds();
        radius_ = std::max(-bounds.min.x, bounds.max.x) * u_per_pixel_;
        bounds_ = {bounds.min * u_per_pixel_, bounds.max * u_per_pixel_};
    }
}

float Sprite::reach() const {
    return flipbook_ != nullptr ? flipbook_->reach() * u_per_pixel_ * std::numbers::sqrt2_v<float> : radius_;
}

float Sprite::stature() const {
    const bool stands = flipbook_ != nullptr && use_.turning != world::Turning::rotate;
    return stands ? -flipbook_->resting_bounds().min.y * u_per_pixel_ : 0;
}

void Sprite::draw_frame(const Pen& pen, const Pose& pose, Tint tint) const {
    const world::SheetFrame& frame = flipbook_->frame_at(pose.clip, pose.clip_stepped, pose.seconds);
    const float faces = radians(use_.faces);
    // The margin keeps a body that faces straight up or down from flipping to and fro.
    const bool faces_left = std::cos(pose.facing) < -0.05F;
    const bool drawn_left = std::cos(faces) < -0.05F;
    pen.stamp({.image = flipbook_->image(),
               .part = Box::sized({real(frame.x), real(frame.y)}, {real(frame.width), real(frame.height)}),
               .pivot = pivot_of(frame),
               .scale = u_per_pixel_,
               .angle = use_.turning == world::Turning::rotate ? pose.facing - faces : 0,
               .mirrored = use_.turning == world::Turning::mirror && faces_left != drawn_left,
               .tint = tint});
}

void Sprite::draw(const Pen& pen, const Pose& pose, Tint tint) const {
    if (flipbook_ != nullptr) {
        draw_frame(pen, pose, tint);
        return;
    }
    for (const Piece& piece : pieces_) {
        if (shown_in(piece.part, pose.clip)) {
            draw_posed(pen, piece, pose, tint);
        }
    }
}

void Sprite::draw_coarse(const Pen& pen, const Pose& pose, Tint tint) const {
    if (flipbook_ != nullptr) {
        draw_frame(pen, pose, tint);
        return;
    }
    const auto frame = static_cast<std::size_t>(cycle_part(pose.seconds * 2.4) * coarse_frames);
    pen.turned(pose.facing).mesh(coarse_cycle(pose.clip)[frame % coarse_frames], tint);
}

const Sprite::CoarseCycle& Sprite::coarse_cycle(world::ClipId clip) const {
    const auto [found, is_new] =
        coarse_cycles_.try_emplace(lists(special_clips_, clip) ? clip : world::ClipId::none);
    if (!is_new) {
        return found->second;
    }
    std::vector<const Piece*> kept;
    for (const Piece& piece : pieces_) {
        if (shown_in(piece.part, clip)) {
            kept.push_back(&piece);
        }
    }
    std::ranges::sort(kept, {}, [](const Piece* piece) { return std::pair(-piece->area, piece); });
    while (kept.size() > most_coarse_parts || (kept.size() > 1 && kept.back()->area < least_coarse_area)) {
        kept.pop_back();
    }
    std::ranges::sort(kept);
    // A canvas drops what is off it, so the frames are drawn in the middle of one that holds the whole body.
    const Point middle = Point{1, 1} * (4 * radius_ + 1);
    Canvas canvas;
    for (std::size_t frame = 0; frame < coarse_frames; ++frame) {
        canvas.clear(middle * 2, {});
        for (const Piece* piece : kept) {
            const Pose pose{.seconds = loop_seconds(piece->part, real(frame) / coarse_frames), .pace = 1};
            for (const float side : {1.0F, -1.0F}) {
                if (side > 0 || piece->part.mirrored) {
                    const Pen at_pivot = Pen(canvas).moved(middle).scaled({1, side}).moved(piece->pivot);
                    draw_coarse_piece(in_motion(at_pivot, piece->part, pose, side), *piece);
                }
            }
        }
        Mesh& mesh = found->second[frame];
        for (const Point corner : canvas.corners()) {
            mesh.corners.push_back(corner - middle);
        }
        mesh.colours.assign(canvas.colours().begin(), canvas.colours().end());
        mesh.opaque = std::ranges::all_of(canvas.runs(), &Canvas::Run::opaque);
    }
    return found->second;
}

void Sprite::draw_coarse_piece(const Pen& pen, const Piece& piece) {
    for (const bool is_rim : {true, false}) {
        if (is_rim && !piece.part.outlined) {
            continue;
        }
        const Colour colour = darker(piece.part.colour, is_rim ? 0.78F : 0.06F);
        const float grow = is_rim ? 1.2F * rim_width : 0;
        if (piece.part.shape == world::PartShape::ellipse) {
            draw_octagon(pen, piece.radii * 1.04F + Point{grow, grow}, colour);
        }
        for (std::size_t i = 1; piece.part.shape == world::PartShape::line && i < piece.points.size(); ++i) {
            const Point overlap = unit(piece.points[i] - piece.points[i - 1]) * (piece.width / 4 + grow);
            pen.line(piece.points[i - 1] - overlap, piece.points[i] + overlap, piece.width + 2 * grow,
                     colour);
        }
        const Point middle = middle_of(piece.points);
        const auto corner = [&](std::size_t i) {
            return piece.triangles[i] + unit(piece.triangles[i] - middle) * (1.15F * grow);
        };
        for (std::size_t i = 0; i < piece.triangles.size(); i += 3) {
            pen.triangle(corner(i), corner(i + 1), corner(i + 2), colour);
        }
    }
}

bool Sprite::has_parts_for(world::ClipId clip) const {
    return std::ranges::any_of(pieces_,
                               [clip](const Piece& piece) { return lists(piece.part.only_in, clip); });
}

void Sprite::draw_parts_for(const Pen& pen, const Pose& pose) const {
    for (const Piece& piece : pieces_) {
        if (lists(piece.part.only_in, pose.clip)) {
            draw_posed(pen, piece, pose, {});
        }
    }
}

void Sprite::draw_posed(const Pen& pen, const Piece& piece, const Pose& pose, Tint tint) {
    // Light comes from the top left of the screen, whichever way the body faces.
    const Point light = polar(-0.7F * pi - pose.facing);
    const Colour colour = mix(piece.part.colour, tint.colour, tint.strength);
    for (const float side : {1.0F, -1.0F}) {
        if (side > 0 || piece.part.mirrored) {
            const Pen at_pivot = pen.turned(pose.facing).scaled({1, side}).moved(piece.pivot);
            draw_piece(in_motion(at_pivot, piece.part, pose, side), piece, colour, light * Point{1, side});
        }
    }
}

void Sprite::draw_piece(const Pen& pen, const Piece& piece, Colour colour, Point light) {
    const bool outlined = piece.part.outlined;
    const Colour rim = darker(colour, 0.78F);
    switch (piece.part.shape) {
    case world::PartShape::ellipse:
        if (outlined) {
            pen.ellipse({}, piece.radii + Point{rim_width, rim_width}, rim);
            pen.ellipse({}, piece.radii, darker(colour, 0.22F));
            pen.ellipse(light * piece.radii * 0.16F, piece.radii * 0.84F, colour);
            pen.ellipse(light * piece.radii * 0.42F, piece.radii * 0.36F, lighter(colour, 0.2F));
        } else {
            pen.ellipse({}, piece.radii, colour);
        }
        break;
    case world::PartShape::polygon:
        if (outlined) {
            pen.loop(piece.points, 2 * rim_width, rim);
            for (const Point corner : piece.points) {
                pen.diamond(corner, {rim_width, rim_width}, rim);
            }
        }
        for (std::size_t i = 0; i < piece.triangles.size(); i += 3) {
            pen.triangle(piece.triangles[i], piece.triangles[i + 1], piece.triangles[i + 2], colour);
        }
        break;
    case world::PartShape::line:
        if (outlined) {
            draw_stroke(pen, piece.points, piece.width + 2 * rim_width, rim);
        }
        draw_stroke(pen, piece.points, piece.width, colour);
        break;
    }
}

std::vector<Sprite> sprites_of(const world::Catalogue& catalogue) {
    std::vector<std::shared_ptr<const Flipbook>> flipbooks(catalogue.sheets.size());
    std::ranges::transform(catalogue.sheets, flipbooks.begin(), Flipbook::unpack);
    std::vector<Sprite> sprites;
    sprites.reserve(catalogue.models.size());
    for (const world::Model& model : catalogue.models) {
        sprites.emplace_back(model, model.sheet ? flipbooks[model.sheet->sheet] : nullptr);
    }
    return sprites;
}

} // namespace skerry::view
