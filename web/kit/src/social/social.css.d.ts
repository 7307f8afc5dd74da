// Lets a project import the kit with no types for its bundler's CSS.
declare const nothing: undefined;
export default nothing;
