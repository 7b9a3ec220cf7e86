//! The tree of nodes, flattened: where each mesh is, and each joint of a skeleton.

use anyhow::{Context, Result, ensure};
use glam::{DAffine3, DMat4, DQuat, DVec4};
use serde_json::Value;

use super::accessor::Accessor;
use super::document::{Document, as_count, item, list, numbers, optional_count};

/// A mesh, at one of the places where the scene has it.
pub struct Instance {
    pub mesh: usize,
    /// Its node may have weights for the morph targets.
    pub node: Option<usize>,
    pub skin: Option<usize>,
    pub transform: DAffine3,
}

pub struct Tree {
    pub instances: Vec<Instance>,
    /// Each node that is in the scene has a transform into the world.
    transforms: Vec<Option<DAffine3>>,
}

impl Tree {
    /// No node is visited twice, so the work is bounded even if the file's nodes form a circle.
    pub fn of(root: &Value) -> Result<Self> {
        let nodes = list(root, "nodes");
        let mut tree = Self { instances: Vec::new(), transforms: vec![None; nodes.len()] };
        let mut waiting: Vec<_> =
            tops(root)?.into_iter().rev().map(|top| (top, DAffine3::IDENTITY, true)).collect();
        while let Some((number, parent, is_parent_shown)) = waiting.pop() {
            let node = item(root, "nodes", number)?;
            let transform =
                parent * local_transform(node).with_context(|| format!("node {number}"))?;
            let is_new = tree.transforms[number].replace(transform).is_none();
            ensure!(is_new, "node {number} has two parents, or lies inside itself");
            // A hidden node hides its children, but may still be a joint of what is shown.
            let is_shown =
                is_parent_shown && node["extensions"]["KHR_node_visibility"]["visible"] != false;
            if is_shown && let Some(mesh) = optional_count(node, "mesh")? {
                tree.instances.push(Instance {
                    mesh,
                    node: Some(number),
                    skin: optional_count(node, "skin")?,
                    transform,
                });
            }
            for child in list(node, "children").iter().rev() {
                waiting.push((as_count(child, "children")?, transform, is_shown));
            }
        }
        // A file may be only a library of meshes.
        if nodes.is_empty() {
            let unplaced =
                |mesh| Instance { mesh, node: None, skin: None, transform: DAffine3::IDENTITY };
            tree.instances.extend((0..list(root, "meshes").len()).map(unplaced));
        }
        Ok(tree)
    }

    /// For each skin, the transforms by which its joints take vertices into the world.
    pub fn skins(&self, document: &Document) -> Result<Vec<Vec<DAffine3>>> {
        let joints = |skin: &Value| -> Result<Vec<DAffine3>> {
            let unbind = Accessor::<16>::named(document, skin, "inverseBindMatrices")?;
            let joint = |(place, node): (usize, &Value)| {
                let world = self.transforms.get(as_count(node, "joints")?).copied().flatten();
                let unbind = unbind.as_ref().map(|matrices| matrices.get(place)).transpose()?;
                Ok(world.unwrap_or_default() * unbind.map(affine).unwrap_or_default())
            };
            list(skin, "joints").iter().enumerate().map(joint).collect()
        };
        list(document.root, "skins").iter().map(joints).collect()
    }
}

/// The nodes of the file's scene. With no scene, they are all those that have no parent.
fn tops(root: &Value) -> Result<Vec<usize>> {
    if !list(root, "scenes").is_empty() {
        let scene = item(root, "scenes", optional_count(root, "scene")?.unwrap_or(0))?;
        return list(scene, "nodes").iter().map(|node| as_count(node, "nodes")).collect();
    }
    let nodes = list(root, "nodes");
    let mut is_top = vec![true; nodes.len()];
    for child in nodes.iter().flat_map(|node| list(node, "children")) {
        if let Some(is_top) = is_top.get_mut(as_count(child, "children")?) {
            *is_top = false;
        }
    }
    Ok((0..nodes.len()).filter(|&node| is_top[node]).collect())
}

fn local_transform(node: &Value) -> Result<DAffine3> {
    if node.get("matrix").is_some() {
        return numbers(node, "matrix", [0.0; 16]).map(affine);
    }
    let rotation = DVec4::from(numbers(node, "rotation", DVec4::W.into())?).normalize_or(DVec4::W);
    Ok(DAffine3::from_scale_rotation_translation(
        numbers(node, "scale", [1.0; 3])?.into(),
        DQuat::from_vec4(rotation),
        numbers(node, "translation", [0.0; 3])?.into(),
    ))
}

fn affine(columns: [f64; 16]) -> DAffine3 {
    DAffine3::from_mat4(DMat4::from_cols_array(&columns))
}
