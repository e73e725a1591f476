<?php
/**
 * Plugin Name: splogsieve
 * Description: Sends the Akismet plugin's calls to your own splogsieve Worker, holds doubtful comments, and checks posts, templates and widgets.
 * License: MIT
 *
 * Copy this file into wp-content/mu-plugins/, and define SPLOGSIEVE_URL in wp-config.php.
 * With SPLOGSIEVE_WEBHOOK_SECRET defined too, labels given in the console take effect here.
 * It is one file because WordPress loads nothing from a folder there.
 */

defined( 'ABSPATH' ) || exit;

/** The calls to the Worker. */
final class Splogsieve_Worker {
	/** The meta key under which a comment or a post keeps the decision of its last check. */
	const DECISION    = '_splogsieve_decision';
	const FIRST_PAUSE = 20 * MINUTE_IN_SECONDS;
	/** The pause doubles, so these take two weeks. */
	const MAX_TRIES = 10;

	public static function start() {
		add_action( 'splogsieve_resend', array( __CLASS__, 'submit' ), 10, 2 );
		add_action( 'admin_notices', array( __CLASS__, 'show_refusal' ) );
		add_action( 'network_admin_notices', array( __CLASS__, 'show_refusal' ) );
	}

	/** On a network, a blog's own administrator may be the splogger. */
	public static function is_host() {
		return current_user_can( is_multisite() ? 'manage_network' : 'manage_options' );
	}

	/** The network's comes first, since a site's owner can switch Akismet off or change its key. */
	private static function key() {
		if ( defined( 'WPCOM_API_KEY' ) ) {
			return WPCOM_API_KEY;
		}
		$network = is_multisite() ? get_blog_option( get_main_site_id(), 'wordpress_api_key' ) : '';
		return $network ?: (string) apply_filters( 'akismet_get_api_key', get_option( 'wordpress_api_key' ) );
	}

	/** Always to the configured address, so Akismet's fallback to plain HTTP goes nowhere else. */
	public static function call( $name, array $fields ) {
		$key      = $fields['key'] ?? $fields['api_key'] ?? self::key();
		$response = wp_remote_post(
			rtrim( SPLOGSIEVE_URL, '/' ) . "/1.1/$name",
			array( 'body' => array( 'api_key' => $key ) + $fields, 'timeout' => 5, 'redirection' => 0 )
		);
		if ( 'comment-check' === $name && self::key() === $key && ! is_wp_error( $response ) ) {
			update_site_option( 'splogsieve_key_refused', (int) ( 'invalid' === $response['body'] ) );
		}
		return $response;
	}

	/** The verdict to act on, or null if there is none. */
	public static function verdict( $response ) {
		if ( wp_remote_retrieve_header( $response, 'x-splogsieve-observe-only' ) ) {
			return 'allow';
		}
		return wp_remote_retrieve_header( $response, 'x-splogsieve-verdict' ) ?: null;
	}

	public static function decision( $response ) {
		return (string) wp_remote_retrieve_header( $response, 'x-akismet-guid' );
	}

	/** An answer that never came from the Worker, in the shape of WordPress's own. */
	public static function stand_in( $status, array $headers = array() ) {
		return array( 'headers' => $headers, 'body' => '', 'response' => array( 'code' => $status, 'message' => '' ), 'cookies' => array() );
	}

	/** Akismet sends feedback once. This keeps trying, and so reports success. */
	public static function submit( $name, $fields ) {
		$response = self::call( $name, $fields );
		$status   = (int) wp_remote_retrieve_response_code( $response );
		if ( 0 !== $status && 429 !== $status && $status < 500 ) {
			return $response;
		}
		wp_schedule_single_event( time() + self::FIRST_PAUSE, 'splogsieve_resend', array( $name, $fields ) );
		return self::stand_in( 202 );
	}

	/** Runs the action later with `$subject` and the number of tries. Without a key, no try could succeed. */
	public static function try_again( $action, $subject, $tries ) {
		if ( $tries < self::MAX_TRIES && self::key() ) {
			wp_schedule_single_event( time() + self::FIRST_PAUSE * 2 ** $tries, $action, array( $subject, $tries + 1 ) );
		}
	}

	/** What is sent for anything that a blog's own writers publish. */
	public static function blog_fields( $title, $content, $author ) {
		return array(
			'blog'            => get_option( 'home' ),
			'blog_charset'    => get_option( 'blog_charset' ),
			'comment_type'    => 'blog-post',
			'post_title'      => $title,
			'comment_content' => trim( $content . self::links_in( parse_blocks( $content ) ) ),
			'comment_author'  => $author,
		);
	}

	/** A menu's or a social icon's link is only a block's setting, until the page is shown. */
	private static function links_in( array $blocks ) {
		$links = '';
		foreach ( $blocks as $block ) {
			$settings = (array) $block['attrs'];
			if ( is_string( $settings['url'] ?? null ) && '' === trim( $block['innerHTML'] ) ) {
				$label  = is_string( $settings['label'] ?? null ) ? $settings['label'] : '';
				$links .= sprintf( "\n" . '<a href="%s">%s</a>', esc_attr( $settings['url'] ), esc_html( $label ) );
			}
			$links .= self::links_in( $block['innerBlocks'] );
		}
		return $links;
	}

	public static function show_refusal() {
		if ( get_site_option( 'splogsieve_key_refused' ) && self::is_host() ) {
			echo '<div class="notice notice-error"><p>The splogsieve Worker refuses the Akismet key, so comments wait and posts go unchecked. Enter the current key.</p></div>';
		}
	}
}

/** Stands between the Akismet plugin and Akismet. */
final class Splogsieve_Comments {
	const SENT_FIELD = '/^(?:(?:api_)?key|blog(?:_charset)?|permalink|user_role|is_test|akismet_pre_check|comment_(?:ID|type|content|author(?:_url|_email)?|date_gmt))$/';

	/** Whether the comment checked last is for a moderator to decide. */
	private static $holds = false;
	/** Of the comment that is about to be saved. */
	private static $decision = '';

	public static function start() {
		add_filter( 'pre_http_request', array( __CLASS__, 'redirect' ), 10, 3 );
		add_filter( 'pre_option_comment_moderation', fn( $value ) => self::$holds ? '1' : $value );
		add_filter( 'rest_pre_insert_comment', array( __CLASS__, 'hold_rest_comment' ), 20 );
		add_action( 'wp_insert_comment', array( __CLASS__, 'keep_decision' ) );
		add_action( 'admin_init', array( __CLASS__, 'hide_frames' ) );
	}

	/** parse_str would drop the fields past max_input_vars, and a commenter can add any number. */
	private static function fields_of( $body ) {
		$fields = is_array( $body ) ? $body : array();
		foreach ( is_string( $body ) ? explode( '&', $body ) : array() as $pair ) {
			list( $field, $value ) = array_map( 'urldecode', explode( '=', $pair, 2 ) ) + array( 1 => '' );
			if ( preg_match( self::SENT_FIELD, $field ) ) {
				// At this point a new comment has a backslash before each quote, which would hide its links.
				$fields[ $field ] = doing_filter( 'preprocess_comment' ) ? wp_unslash( $value ) : $value;
			}
		}
		return $fields;
	}

	public static function redirect( $answer, $args, $url ) {
		// Its test of the connection sends the key to Akismet's IP addresses, which only the Host header gives away.
		$host = is_array( $args['headers'] ?? null ) && isset( $args['headers']['Host'] ) ? $args['headers']['Host'] : wp_parse_url( $url, PHP_URL_HOST );
		if ( ! preg_match( '#^(?:(\w+)\.)?rest\.akismet\.com/1\.\d/([\w-]+)#', $host . wp_parse_url( $url, PHP_URL_PATH ), $match ) ) {
			return $answer;
		}
		list( , $key, $name ) = $match;
		$fields               = self::fields_of( $args['body'] ?? null ) + ( $key ? array( 'api_key' => $key ) : array() );
		$id                   = (int) ( $fields['comment_ID'] ?? 0 );
		if ( 0 === strpos( $name, 'submit-' ) ) {
			return Splogsieve_Worker::submit( $name, $fields + array( 'splogsieve_decision' => (string) get_comment_meta( $id, Splogsieve_Worker::DECISION, true ) ) );
		}
		$response = Splogsieve_Worker::call( 'test' === $name ? 'verify-key' : $name, $fields );
		if ( 'test' === $name && 200 === wp_remote_retrieve_response_code( $response ) ) {
			return array( 'body' => 'connected' ) + $response;
		}
		return 'comment-check' === $name ? self::answer_for_akismet( $response, $id ) : $response;
	}

	public static function keep_decision( $id ) {
		if ( self::$decision ) {
			update_comment_meta( $id, Splogsieve_Worker::DECISION, self::$decision );
		}
		self::$decision = '';
	}

	/** `$id` is that of a comment that is checked again, and 0 for a new one. */
	private static function answer_for_akismet( $response, $id ) {
		self::$decision = Splogsieve_Worker::decision( $response );
		if ( $id ) {
			self::keep_decision( $id );
		}
		$verdict     = Splogsieve_Worker::verdict( $response );
		self::$holds = 'review' === $verdict || ( null === $verdict && ! current_user_can( 'moderate_comments' ) );
		if ( null === $verdict ) {
			// Akismet checks such a comment again later. Its newer versions know which one by the guid alone.
			return Splogsieve_Worker::stand_in( 503, array( 'x-akismet-guid' => bin2hex( random_bytes( 16 ) ) ) );
		}
		return self::$holds ? array( 'body' => 'false' ) + $response : $response;
	}

	/** The REST API settles a comment's approval before Akismet sees it. */
	public static function hold_rest_comment( $comment ) {
		if ( self::$holds && is_array( $comment ) && 1 === (int) ( $comment['comment_approved'] ?? 0 ) ) {
			$comment['comment_approved'] = 0;
		}
		return $comment;
	}

	/** Akismet's pages show statistics in a frame on its own site, and older versions put the key in its address. */
	public static function hide_frames() {
		if ( 0 === strpos( $GLOBALS['plugin_page'] ?? '', 'akismet' ) ) {
			$frame = '#<iframe\b[^>]*akismet\.com[^>]*>\s*</iframe>#i';
			ob_start( fn( $page ) => preg_replace( $frame, '<p>The figures are in the splogsieve console.</p>', $page ) );
		}
	}
}

/** Posts, pages, synced patterns, templates and menus. */
final class Splogsieve_Posts {
	const HELD     = '_splogsieve_held';
	/** The hash of the text that the last decision was about. */
	const CHECKED  = '_splogsieve_checked';
	const RELEASED = '_splogsieve_released';
	/** These have no page of their own, but show on others. */
	const SITE_PARTS = array( 'wp_template', 'wp_template_part', 'wp_navigation' );

	/** What checks said of the posts being saved, by a hash of the text; 'none' when the Worker did not answer. */
	private static $verdicts  = array();
	private static $decisions = array();

	public static function start() {
		add_filter( 'wp_insert_post_data', array( __CLASS__, 'check' ), 99, 2 );
		add_action( 'wp_insert_post', array( __CLASS__, 'after_save' ), 1, 2 );
		add_filter( 'display_post_states', array( __CLASS__, 'show_held' ), 10, 2 );
		add_action( 'splogsieve_recheck_post', array( __CLASS__, 'recheck' ), 10, 2 );
	}

	private static function fields( array $post ) {
		$author = get_the_author_meta( 'display_name', $post['post_author'] );
		return Splogsieve_Worker::blog_fields( $post['post_title'], $post['post_excerpt'] . "\n" . $post['post_content'], $author );
	}

	private static function text_hash( array $post ) {
		return md5( $post['post_title'] . $post['post_excerpt'] . $post['post_content'] );
	}

	private static function is_public( array $post ) {
		return in_array( $post['post_status'], array( 'publish', 'future' ), true )
			&& '' === $post['post_password']
			&& ( is_post_type_viewable( $post['post_type'] ) || in_array( $post['post_type'], array( 'wp_block', ...self::SITE_PARTS ), true ) );
	}

	/** The site editor cannot open a pending template. */
	private static function held_status( array $post ) {
		return in_array( $post['post_type'], self::SITE_PARTS, true ) ? 'draft' : 'pending';
	}

	/** The mark is the hash of the text that was held, so a rewritten post is no longer that one. */
	public static function is_held( array $post ) {
		return get_post_meta( $post['ID'], self::HELD, true ) === self::text_hash( $post );
	}

	public static function check( $data, $given ) {
		$post = wp_unslash( $data );
		if ( ! self::is_public( $post ) ) {
			return $data;
		}
		$fields = self::fields( $post );
		$old    = empty( $given['ID'] ) ? null : get_post( $given['ID'], ARRAY_A );
		$same   = $old && self::fields( $old ) === $fields;
		if ( $same && self::is_public( $old ) ) {
			return $data;
		}
		// The host may release a held post, and go on editing it.
		if ( $old && Splogsieve_Worker::is_host() && get_post_meta( $old['ID'], self::RELEASED, true ) ) {
			return $data;
		}
		if ( $same && Splogsieve_Worker::is_host() && self::is_held( $old ) ) {
			update_post_meta( $old['ID'], self::RELEASED, 1 );
			Splogsieve_Worker::submit( 'submit-ham', $fields + array( 'splogsieve_decision' => get_post_meta( $old['ID'], Splogsieve_Worker::DECISION, true ) ) );
			return $data;
		}
		$response = Splogsieve_Worker::call( 'comment-check', $fields );
		$verdict  = Splogsieve_Worker::verdict( $response ) ?? 'none';

		self::$verdicts[ self::text_hash( $post ) ]  = $verdict;
		self::$decisions[ self::text_hash( $post ) ] = Splogsieve_Worker::decision( $response );
		return 'spam' === $verdict ? array( 'post_status' => self::held_status( $post ) ) + $data : $data;
	}

	/** With the Worker down a post is published, since most writers are real, and checked later. */
	public static function after_save( $id, $saved ) {
		$post    = (array) $saved;
		$verdict = self::$verdicts[ self::text_hash( $post ) ] ?? null;
		if ( $verdict && 'revision' !== $post['post_type'] ) {
			update_post_meta( $id, Splogsieve_Worker::DECISION, self::$decisions[ self::text_hash( $post ) ] );
			update_post_meta( $id, self::CHECKED, self::text_hash( $post ) );
		}
		if ( 'spam' === $verdict && self::held_status( $post ) === $post['post_status'] ) {
			update_post_meta( $id, self::HELD, self::text_hash( $post ) );
		} elseif ( self::is_public( $post ) ) {
			delete_post_meta( $id, self::HELD );
			if ( 'none' === $verdict ) {
				Splogsieve_Worker::try_again( 'splogsieve_recheck_post', $id, 0 );
			}
		}
	}

	public static function recheck( $id, $tries = 0 ) {
		$post = get_post( $id, ARRAY_A );
		if ( ! $post || ! self::is_public( $post ) ) {
			return;
		}
		$response = Splogsieve_Worker::call( 'comment-check', self::fields( $post ) );
		$verdict  = Splogsieve_Worker::verdict( $response );
		update_post_meta( $id, Splogsieve_Worker::DECISION, Splogsieve_Worker::decision( $response ) );
		update_post_meta( $id, self::CHECKED, self::text_hash( $post ) );
		if ( null === $verdict ) {
			Splogsieve_Worker::try_again( 'splogsieve_recheck_post', $id, $tries );
		} elseif ( 'spam' === $verdict ) {
			self::hold( $post );
		}
	}

	private static function hold( array $post ) {
		self::set_status( $post['ID'], self::held_status( $post ) );
		update_post_meta( $post['ID'], self::HELD, self::text_hash( $post ) );
	}

	/** What a moderator has decided. A post that its writer has since changed or withdrawn is left alone. */
	public static function settle( $id, $is_spam ) {
		$post = get_post( $id, ARRAY_A );
		if ( get_post_meta( $id, self::CHECKED, true ) !== self::text_hash( $post ) ) {
			return;
		}
		if ( $is_spam && self::is_public( $post ) ) {
			delete_post_meta( $id, self::RELEASED );
			self::hold( $post );
		} elseif ( ! $is_spam && self::is_held( $post ) && self::held_status( $post ) === $post['post_status'] ) {
			remove_filter( 'wp_insert_post_data', array( __CLASS__, 'check' ), 99 );
			self::set_status( $id, 'publish' );
		}
	}

	/** A webhook or cron has none of the author's rights, so saving would strip markup, and a pending post's slug. */
	public static function set_status( $id, $status ) {
		$slug      = get_post_field( 'post_name', $id, 'raw' );
		$keep_slug = fn( $data, $given ) => (int) $id === (int) $given['ID'] && '' === $data['post_name'] ? array( 'post_name' => $slug ) + $data : $data;
		kses_remove_filters();
		add_filter( 'wp_insert_post_data', $keep_slug, 10, 2 );
		wp_update_post( array( 'ID' => $id, 'post_status' => $status ) );
		remove_filter( 'wp_insert_post_data', $keep_slug );
		kses_init();
	}

	public static function show_held( $states, $post ) {
		return self::is_held( (array) $post ) ? $states + array( 'splogsieve' => 'Held as spam' ) : $states;
	}
}

/** A widget has no status, so one that is spam stays saved and is not shown. */
final class Splogsieve_Widgets {
	/** By a hash of a widget's text: whether it is held, its decision, and what was sent for it. */
	const CHECKED = 'splogsieve_widgets';

	public static function start() {
		add_action( 'added_option', array( __CLASS__, 'check' ), 10, 2 );
		add_action( 'updated_option', fn( $option, $old, $new ) => self::check( $option, $new, $old ), 10, 3 );
		add_action( 'splogsieve_recheck_widgets', fn( $option, $tries ) => self::check( $option, get_option( $option ), array(), $tries ), 10, 2 );
		add_filter( 'widget_display_callback', fn( $widget ) => empty( self::checked()[ self::text_hash( $widget ) ]['is_held'] ) ? $widget : false );
	}

	public static function checked() {
		return get_option( self::CHECKED, array() );
	}

	/** Text widgets have `text`, and HTML and block widgets `content`. */
	private static function text_of( $widget ) {
		$text = is_array( $widget ) ? $widget['text'] ?? $widget['content'] ?? '' : '';
		return is_string( $text ) ? $text : '';
	}

	private static function text_hash( $widget ) {
		return md5( ( $widget['title'] ?? '' ) . self::text_of( $widget ) );
	}

	/** Each kind of widget keeps all of its own in one option. */
	public static function check( $option, $widgets, $before = array(), $tries = 0 ) {
		if ( ! in_array( $option, array( 'widget_text', 'widget_custom_html', 'widget_block' ), true ) || wp_installing() ) {
			return;
		}
		$by_hash = fn( $list ) => array_combine( array_map( array( __CLASS__, 'text_hash' ), (array) $list ), (array) $list );
		$checked = self::checked();
		foreach ( array_diff_key( $by_hash( $widgets ), $by_hash( $before ), $checked ) as $hash => $widget ) {
			if ( '' === trim( self::text_of( $widget ) ) ) {
				continue;
			}
			$fields  = Splogsieve_Worker::blog_fields( $widget['title'] ?? '', self::text_of( $widget ), '' );
			$answer  = Splogsieve_Worker::call( 'comment-check', $fields );
			$verdict = Splogsieve_Worker::verdict( $answer );
			if ( null === $verdict ) {
				Splogsieve_Worker::try_again( 'splogsieve_recheck_widgets', $option, $tries );
				break;
			}
			$checked[ $hash ] = array( 'is_held' => 'spam' === $verdict, 'splogsieve_decision' => Splogsieve_Worker::decision( $answer ) );
			// Enough to name it in a notice, and to send it again.
			$checked[ $hash ] += $fields;
		}
		$all = array_merge( ...array_map( fn( $kind ) => array_values( (array) get_option( "widget_$kind" ) ), array( 'text', 'custom_html', 'block' ) ) );
		update_option( self::CHECKED, array_intersect_key( $checked, $by_hash( $all ) ) );
	}

	public static function release( $hash ) {
		$widget = self::checked()[ $hash ] ?? null;
		if ( $widget && $widget['is_held'] ) {
			Splogsieve_Worker::submit( 'submit-ham', $widget );
			self::settle( $widget['splogsieve_decision'], false );
		}
	}

	public static function settle( $decision, $is_spam ) {
		$settled = fn( $widget ) => $decision === $widget['splogsieve_decision'] ? array( 'is_held' => $is_spam ) + $widget : $widget;
		update_option( self::CHECKED, array_map( $settled, self::checked() ) );
	}
}

/** Takes the Worker's Standard Webhooks at /?rest_route=/splogsieve/v1/webhook, and does what a moderator has decided. */
final class Splogsieve_Webhook {
	const MAX_AGE = 5 * MINUTE_IN_SECONDS;
	/** The meta key for the time of the last event that was acted on, since one may come twice. */
	const SETTLED = '_splogsieve_settled';

	public static function start() {
		$route = array( 'methods' => 'POST', 'callback' => array( __CLASS__, 'receive' ), 'permission_callback' => array( __CLASS__, 'is_signed' ) );
		add_action( 'rest_api_init', fn() => register_rest_route( 'splogsieve/v1', '/webhook', $route ) );
	}

	public static function is_signed( $request ) {
		$time   = (string) $request->get_header( 'webhook-timestamp' );
		$key    = base64_decode( preg_replace( '/^whsec_/', '', SPLOGSIEVE_WEBHOOK_SECRET ) );
		$signed = $request->get_header( 'webhook-id' ) . ".$time." . $request->get_body();
		$wanted = 'v1,' . base64_encode( hash_hmac( 'sha256', $signed, $key, true ) );
		$given  = explode( ' ', (string) $request->get_header( 'webhook-signature' ) );
		return $key && abs( time() - (int) $time ) <= self::MAX_AGE && array_filter( $given, fn( $one ) => hash_equals( $wanted, $one ) );
	}

	public static function receive( $request ) {
		$event = (array) $request->get_json_params() + array( 'decision' => '', 'verdict' => '', 'label' => '', 'source' => '', 'blog' => '' );
		// A site's own label is already in effect there, and a splogger must not release their own posts.
		$by_moderator = 'moderator' === $event['source'] || ! empty( $event['byOwner'] );
		if ( $event['decision'] && ( $by_moderator || ( 'label.undone' === $event['type'] && $event['verdict'] ) ) ) {
			self::enter_site( $event['blog'] );
			self::settle( $event, $by_moderator ? ( 'spam' === $event['label'] ? 'spam' : 'allow' ) : $event['verdict'] );
		}
		return array( 'taken' => true );
	}

	private static function enter_site( $address ) {
		$parts = wp_parse_url( trailingslashit( $address ) );
		if ( is_multisite() && isset( $parts['host'] ) ) {
			$site = get_site_by_path( $parts['host'] . ( isset( $parts['port'] ) ? ":$parts[port]" : '' ), $parts['path'] );
			switch_to_blog( $site ? $site->id : get_main_site_id() );
		}
	}

	/** With no moderator's label left, `$verdict` is the one that it first had. */
	private static function settle( array $event, $verdict ) {
		$own = array( 'meta_key' => Splogsieve_Worker::DECISION, 'meta_value' => $event['decision'], 'fields' => 'ids' );
		foreach ( get_comments( $own + array( 'status' => array( 'all', 'spam' ) ) ) as $id ) {
			if ( self::is_news( 'comment', $id, $event ) ) {
				wp_set_comment_status( $id, array( 'allow' => 'approve', 'review' => 'hold', 'spam' => 'spam' )[ $verdict ] );
			}
		}
		foreach ( get_posts( $own + array( 'post_type' => array_keys( get_post_types() ), 'post_status' => 'any' ) ) as $id ) {
			if ( self::is_news( 'post', $id, $event ) ) {
				Splogsieve_Posts::settle( $id, 'spam' === $verdict );
			}
		}
		Splogsieve_Widgets::settle( $event['decision'], 'spam' === $verdict );
	}

	private static function is_news( $kind, $id, array $event ) {
		return get_metadata( $kind, $id, self::SETTLED, true ) < $event['timestamp'] && update_metadata( $kind, $id, self::SETTLED, $event['timestamp'] );
	}
}

/** No list in WordPress shows that a widget or a template is held, so a notice does. */
final class Splogsieve_Held_Notice {
	public static function start() {
		add_action( 'admin_notices', array( __CLASS__, 'show' ) );
		add_action( 'admin_post_splogsieve_release', array( __CLASS__, 'release' ) );
	}

	public static function show() {
		if ( ! current_user_can( 'edit_theme_options' ) ) {
			return;
		}
		foreach ( array_filter( Splogsieve_Widgets::checked(), fn( $widget ) => $widget['is_held'] ) as $hash => $fields ) {
			self::show_one( 'widget', $hash, $fields['post_title'] ?: $fields['comment_content'] );
		}
		$drafts = array( 'post_type' => Splogsieve_Posts::SITE_PARTS, 'post_status' => 'draft', 'meta_key' => Splogsieve_Posts::HELD );
		foreach ( get_posts( $drafts ) as $post ) {
			self::show_one( 'template', $post->ID, $post->post_title );
		}
	}

	private static function show_one( $kind, $id, $name ) {
		$release = wp_nonce_url( admin_url( "admin-post.php?action=splogsieve_release&$kind=$id" ), 'splogsieve_release' );
		printf(
			'<div class="notice notice-warning"><p>The %s “%s” is held as spam, and is not shown. %s</p></div>',
			$kind,
			esc_html( wp_html_excerpt( $name, 60, '…' ) ),
			Splogsieve_Worker::is_host() ? sprintf( '<a href="%s">Release it</a>', esc_url( $release ) ) : 'Change it, or ask your host to release it.'
		);
	}

	public static function release() {
		check_admin_referer( 'splogsieve_release' );
		if ( ! Splogsieve_Worker::is_host() ) {
			wp_die( 'Only the host can release it.', 403 );
		}
		$template = get_post( (int) ( $_GET['template'] ?? 0 ) ?: -1, ARRAY_A );
		if ( $template && Splogsieve_Posts::is_held( $template ) ) {
			Splogsieve_Posts::set_status( $template['ID'], 'publish' );
		}
		Splogsieve_Widgets::release( sanitize_key( $_GET['widget'] ?? '' ) );
		wp_safe_redirect( wp_get_referer() ?: admin_url() );
		exit;
	}
}

if ( defined( 'SPLOGSIEVE_URL' ) ) {
	Splogsieve_Worker::start();
	Splogsieve_Comments::start();
	Splogsieve_Posts::start();
	Splogsieve_Widgets::start();
	Splogsieve_Held_Notice::start();
	if ( defined( 'SPLOGSIEVE_WEBHOOK_SECRET' ) ) {
		Splogsieve_Webhook::start();
	}
}
