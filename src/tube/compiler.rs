//! Has the driver compile pipelines: only those that it has not compiled already, and side by side.

use std::{
    cell::{OnceCell, RefCell},
    collections::HashMap,
    ops::Deref,
    sync::{Arc, OnceLock},
};

use anyhow::{Result, anyhow};
use wgpu::{BindGroupLayout, BlendState, Device, RenderPipeline, TextureFormat, VertexBufferLayout};

use super::{program::Program, reach::Reach};

/// Runs jobs that each need this many bytes of stack, in any order, and returns the error of the first that has one.
pub type Workers = fn(usize, Vec<Job>) -> Result<()>;
pub type Job<'a> = Box<dyn FnOnce() -> Result<()> + Send + 'a>;

/// It can be used once its [`Compiler`] has finished.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Pipeline(Arc<OnceLock<RenderPipeline>>);

impl Deref for Pipeline {
    type Target = RenderPipeline;

    fn deref(&self) -> &RenderPipeline {
        self.0.get().expect("its compiler has finished")
    }
}

/// What one compiler was asked for, for a later one to take from.
pub(super) type Compiled = HashMap<Key, Pipeline>;

/// Pipelines with the same key come out the same.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Key {
    entry_points: [&'static str; 2],
    code: u64,
    constants: Vec<(&'static str, u32)>,
    formats: Vec<TextureFormat>,
}

pub(super) struct Compiler<'a> {
    device: &'a Device,
    older: Option<&'a Compiled>,
    asked_for: RefCell<Compiled>,
    jobs: RefCell<Vec<Job<'a>>>,
}

/// What the pipelines of one program share.
pub(super) struct Module<'c, 'a> {
    compiler: &'c Compiler<'a>,
    program: &'a Program,
    reach: Reach<'a>,
    /// It is made only if one of its pipelines is new.
    shader: OnceCell<wgpu::ShaderModule>,
    pub groups: Vec<Option<&'a BindGroupLayout>>,
    pub constants: Vec<(&'static str, u32)>,
    pub formats: Vec<TextureFormat>,
}

impl<'a> Compiler<'a> {
    pub(super) fn new(device: &'a Device, older: Option<&'a Compiled>) -> Self {
        Self { device, older, asked_for: RefCell::default(), jobs: RefCell::default() }
    }

    /// `ask` asks for the program's pipelines.
    pub(super) fn module<T>(&self, program: &'a Program, ask: impl FnOnce(Module<'_, 'a>) -> T) -> Result<T> {
        let (shader, groups, constants, formats) = Default::default();
        let module =
            Module { compiler: self, program, reach: Reach::new(&program.text), shader, groups, constants, formats };
        checked(self.device, || ask(module)).map_err(|error| program.error([], error))
    }

    pub(super) fn finish(self, workers: Workers, stack: usize) -> Result<Compiled> {
        workers(stack, self.jobs.into_inner())?;
        Ok(self.asked_for.into_inner())
    }
}

impl<'a> Module<'_, 'a> {
    pub(super) fn pipeline(
        &self,
        entry_points: [&'static str; 2],
        buffers: &'a [Option<VertexBufferLayout>],
        blend: Option<BlendState>,
    ) -> Pipeline {
        let code = self.reach.fingerprint(&entry_points);
        let key = Key { entry_points, code, constants: self.constants.clone(), formats: self.formats.clone() };
        let kept = self.compiler.older.and_then(|older| older.get(&key).cloned());
        let pipeline = kept.unwrap_or_else(|| self.order(entry_points, buffers, blend));
        self.compiler.asked_for.borrow_mut().insert(key, pipeline.clone());
        pipeline
    }

    fn order(
        &self,
        [vertex, fragment]: [&'static str; 2],
        buffers: &'a [Option<VertexBufferLayout>],
        blend: Option<BlendState>,
    ) -> Pipeline {
        let (device, program) = (self.compiler.device, self.program);
        let shader = self.shader.get_or_init(|| {
            let source = wgpu::ShaderSource::Wgsl(program.text.as_str().into());
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
        });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &self.groups,
            ..Default::default()
        });
        let target = |&format| Some(wgpu::ColorTargetState { format, blend, write_mask: wgpu::ColorWrites::ALL });
        let targets: Vec<_> = self.formats.iter().map(target).collect();
        let constants: Vec<_> = self.constants.iter().map(|&(name, value)| (name, value.into())).collect();
        let shader = shader.clone();
        let create = move || {
            let module = &shader;
            let options = || wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(vertex),
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some(vertex),
                    compilation_options: options(),
                    buffers,
                },
                primitive: Default::default(),
                depth_stencil: None,
                multisample: Default::default(),
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some(fragment),
                    compilation_options: options(),
                    targets: &targets,
                }),
                multiview_mask: None,
                cache: None,
            })
        };
        let pipeline = Pipeline::default();
        let slot = pipeline.0.clone();
        self.compiler.jobs.borrow_mut().push(Box::new(move || {
            _ = slot.set(checked(device, create).map_err(|error| program.error([], error))?);
            Ok(())
        }));
        pipeline
    }
}

/// Returns the first error that `work` causes on the device, which wgpu would otherwise panic over.
pub(crate) fn checked<T>(device: &Device, work: impl FnOnce() -> T) -> Result<T> {
    use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
    let scopes = [Validation, Internal, OutOfMemory].map(|filter| device.push_error_scope(filter));
    let result = work();
    let errors: Vec<_> = scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
    errors.first().map_or(Ok(result), |error| Err(anyhow!("{}", error.to_string().trim())))
}
