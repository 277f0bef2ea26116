/** On a phone the page is one long column, and the timeline may be far from the button that changed it. */
export const showTimeline = () => document.querySelector('.timeline')?.scrollIntoView({ block: 'nearest' });
